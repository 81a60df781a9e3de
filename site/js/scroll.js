// Scrolls an element into view. The browser's own scrollIntoView would also scroll the host of a frame.

/** @typedef {{top: number, bottom: number}} Span */

/**
 * Returns the shortest scroll that shows all of a target, or fills the view with it. Down is positive.
 * @param {Span} target
 * @param {Span} view
 */
function nearestScroll(target, view) {
  const toAlignTops = target.top - view.top;
  const toAlignBottoms = target.bottom - view.bottom;
  if (toAlignTops > 0 && toAlignBottoms > 0) return Math.min(toAlignTops, toAlignBottoms);
  if (toAlignTops < 0 && toAlignBottoms < 0) return Math.max(toAlignTops, toAlignBottoms);
  return 0;
}

/** @param {Element} element */
function canScroll(element) {
  const overflows = element.scrollHeight > element.clientHeight;
  return overflows && (element === root || ["auto", "scroll"].includes(getComputedStyle(element).overflowY));
}

/**
 * @param {Element} element
 * @param {boolean} smooth
 */
window.engram.scrollIntoView = (element, smooth) => {
  const box = element.getBoundingClientRect();
  if (!box.width && !box.height) return;
  const style = getComputedStyle(element);
  const target = {
    top: box.top - parseFloat(style.scrollMarginTop),
    bottom: box.bottom + parseFloat(style.scrollMarginBottom),
  };
  for (let ancestor = element.parentElement; ancestor; ancestor = ancestor.parentElement) {
    if (!canScroll(ancestor)) continue;
    const view = ancestor === root ? { top: 0, bottom: root.clientHeight } : ancestor.getBoundingClientRect();
    const distance = nearestScroll(target, view);
    ancestor.scrollBy({ top: distance, behavior: smooth ? "smooth" : "auto" });
    target.top -= distance;
    target.bottom -= distance;
  }
};

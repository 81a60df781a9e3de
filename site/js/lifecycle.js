// Tells Go how the visitor came to this document, and when they may be leaving it.

/** @param {Window} view */
function wasRevisited(view) {
  const entries = /** @type {PerformanceNavigationTiming[]} */ (view.performance.getEntriesByType("navigation"));
  return entries.some(({ type }) => type === "reload" || type === "back_forward");
}

// A frame's own record says "navigate" even after its host was reloaded: always in Chromium, and in
// Firefox if a script added the frame. So the host's record is read too.
window.engram.returning = () => {
  try {
    return wasRevisited(window) || wasRevisited(window.top ?? window);
  } catch {
    // A host of another origin hides its record. Assuming a return loses no work.
    return true;
  }
};

function leave() {
  emit("leaving");
  // This comes second, since Go may set the address as it saves its work.
  flushAddress();
}

addEventListener("pagehide", leave);
// A phone may end a hidden tab with no further event.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) leave();
});

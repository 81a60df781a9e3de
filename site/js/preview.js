// Steers the frame in which the Embed dialog previews a demo.

const previewFrame = () => /** @type {HTMLIFrameElement | null} */ (document.getElementById("preview"));
/** @type {WeakMap<Element, string>} The fragment that a frame was last sent to. */
const previewedFragments = new WeakMap();

/** @param {string} fragment */
window.engram.preview = (fragment) => {
  const frame = previewFrame();
  if (!frame || previewedFragments.get(frame) === fragment) return;
  previewedFragments.set(frame, fragment);
  // Setting src would add to the history. Without the query, a browser may refuse to show a page within itself.
  frame.contentWindow?.location.replace(new URL(`?preview#${fragment}`, location.href));
};

addEventListener("message", ({ source, data }) => {
  const frame = previewFrame();
  if (!frame || source !== frame.contentWindow || data?.type !== "resize") return;
  root.style.setProperty("--preview", `${data.height}px`);
  emit("preview", data.height);
});

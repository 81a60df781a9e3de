// Exchanges messages with the host, which is the page that holds Engram in a frame.
// docs/embedding.md lists the messages.

/** Outside a frame the page is its own parent, so it receives these messages of its own. */
const outgoingTypes = ["ready", "progress", "done", "error", "resize"];

/** @param {object} fields */
function postToHost(fields) {
  window.parent.postMessage({ engram: 1, ...fields }, "*");
}

/** @param {string} fields JSON */
window.engram.post = (fields) => postToHost(JSON.parse(fields));

/** Resolves once the page is on screen, or its host has asked something of it. */
const pageIsNeeded = new Promise((resolve) => {
  if (!framed) resolve(null);

  addEventListener("message", ({ source, data }) => {
    if (source !== window.parent) return;
    // reveal.js sends these two when the frame's slide comes and goes.
    if (data === "slide:start" || data === "slide:stop") emit("seen", data === "slide:start");
    if (data?.engram !== 1 || outgoingTypes.includes(data.type)) return;
    resolve(null);
    emit("message", data);
  });

  new IntersectionObserver((entries) => {
    const seen = entries[entries.length - 1].isIntersecting;
    if (seen) resolve(null);
    emit("seen", seen);
  }).observe(root);
});

new ResizeObserver(() => {
  const height = Math.ceil(root.getBoundingClientRect().height);
  if (!framed || !height) return;
  postToHost({ type: "resize", height });
  // Canvas, the course platform, fits a frame that sends this.
  window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
}).observe(root);

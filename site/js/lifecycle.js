// Tells Go how the visitor came to this document, and when they may be leaving it.

/** @param {Window} view */
function wasRevisited(view) {
  return ["reload", "back_forward"].includes(navigationType(view));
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
  // These come later, since Go may set the address as it saves its work.
  flushAddress();
  saveLastAddress();
}

addEventListener("pagehide", leave);
// A phone may end a hidden tab with no further event.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) leave();
});

// Confines Ebiten, which assumes that it owns the page, to one canvas that draws only when asked.
// scripts/site/guards.go lists the lines of Ebiten that this relies on.

/** @type {HTMLCanvasElement | null} */
let canvas = null;
/** @type {FrameRequestCallback | null} Ebiten's loop, which waits here until there is something to draw. */
let parkedLoop = null;
/** Whether a frame was asked for while the loop was busy, or before it had started. */
let frameIsOwed = false;

/** Lets Ebiten draw one frame. */
function paint() {
  const loop = parkedLoop;
  parkedLoop = null;
  frameIsOwed = !loop;
  loop?.(0);
}

function paintIfOwed() {
  if (frameIsOwed) paint();
}

/** @param {number} [cssPixels] */
function toDevicePixels(cssPixels = 0) {
  return Math.max(1, Math.round(cssPixels * devicePixelRatio));
}

/** Prepares the page for Ebiten's start, and returns the function that tidies up after it. */
function confineEbiten() {
  const requestFrame = window.requestAnimationFrame;
  // Ebiten keeps the function that it finds here, and would use it to draw for ever.
  window.requestAnimationFrame = (loop) => {
    parkedLoop = loop;
    return frameIsOwed ? requestFrame(paintIfOwed) : 0;
  };
  // Ebiten asks at every frame, which keeps the browser polling for gamepads.
  navigator.getGamepads = () => [];
  // Ebiten takes its size from the body. It would read the pixel ratio only once, so package draw
  // turns its scaling off, and it is given device pixels.
  Object.defineProperties(document.body, {
    clientWidth: { get: () => toDevicePixels(canvas?.clientWidth) },
    clientHeight: { get: () => toDevicePixels(canvas?.clientHeight) },
  });
  watchPixelRatio();

  return () => {
    window.requestAnimationFrame = requestFrame;
    canvas = document.querySelector("body > canvas");
    canvas?.remove();
    canvas?.removeAttribute("tabindex");
    for (const styled of [root, document.body, canvas]) styled?.removeAttribute("style");
  };
}

/** Ebiten redraws at each resize event, but a move to a denser screen need not cause one. */
function watchPixelRatio() {
  const presentRatio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  presentRatio.addEventListener("change", () => {
    watchPixelRatio();
    dispatchEvent(new Event("resize"));
  }, { once: true });
}

// Ebiten would reload the page, and the visitor's run would be gone.
addEventListener("webglcontextlost", (event) => {
  event.stopImmediatePropagation();
  emit("blind");
}, { capture: true });

window.engram.paint = paint;

// A canvas keeps the first context that it is asked for, so Ebiten gets this one. Our shader smooths its own
// edges, and multisampling would double the cost of a frame.
window.engram.openWebGL2 = () => {
  const context = canvas?.getContext("webgl2", { antialias: false, depth: false, stencil: true });
  return Boolean(context);
};

// Runs wasm/canvas, and confines its Ebiten, which assumes that it owns the page, to one canvas that draws only
// when asked. scripts/site/guards.go lists the lines of Ebiten that this relies on.

/** @type {HTMLCanvasElement | null} */
let canvas = null;
/** @type {FrameRequestCallback | null} Ebiten's loop, which waits here until there is something to draw. */
let parkedLoop = null;
/** Whether a frame was asked for while the loop was busy, or before it had started. */
let frameIsOwed = false;

/** @type {Record<string, Uint8Array>} The shapes that the page's program last gave; see wasm/layer. */
const layers = { still: new Uint8Array(), moving: new Uint8Array() };
let canvasIsWanted = false;

/** Downloads and runs the canvas's program, at the first call. */
async function startCanvas() {
  if (canvasIsWanted) return;
  canvasIsWanted = true;
  const go = new Go();
  const instance = await compileProgram("canvas")
    .then((module) => WebAssembly.instantiate(module, go.importObject))
    .catch(async (cause) => emit("undrawn", await explainDownload(cause)));
  if (!instance) return;

  const release = confineEbiten();
  window.engram.openCanvas = () => {
    release();
    // A canvas keeps the first context that it is asked for, so Ebiten gets this one. Our shader smooths its own
    // edges, and multisampling would double the cost of a frame.
    const context = canvas?.getContext("webgl2", { antialias: false, depth: false, stencil: true });
    // The page's program must not run while Ebiten is starting.
    if (context) queueMicrotask(() => emit("canvas"));
    return Boolean(context);
  };
  // The program never ends unless it crashes.
  await go.run(instance).catch(console.error);
  emit("blind");
}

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
  const rootStyle = root.style.cssText;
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
    for (const styled of [document.body, canvas]) styled?.removeAttribute("style");
    root.style.cssText = rootStyle;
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

window.engram.startCanvas = startCanvas;
window.engram.paint = paint;
window.engram.closeCanvas = () => emit("blind");

/** @type {(name: string, bytes: Uint8Array) => void} */
window.engram.setLayer = (name, bytes) => {
  layers[name] = bytes;
};

/** @param {string} name */
window.engram.layer = (name) => layers[name];

// The two kinds of element whose content Vugu does not own: <x-world> holds
// Ebiten's canvas, and <x-figure> holds SVG text from package chart. Every
// workaround for the two libraries is here or in startPage.

/** @type {HTMLCanvasElement | null} */
let canvas = null;
/** @type {FrameRequestCallback | null} Ebiten's loop, parked until there is something to draw. */
let parked = null;
/** A frame was asked for while the loop was busy, or had not started. */
let owed = false;
let rendering = false;
/** @type {Map<string, string>} */
const figures = new Map();
/** @type {WeakMap<Element, string | undefined>} */
const painted = new WeakMap();
/** @type {WeakMap<Element, [string, string]>} */
const filled = new WeakMap();
/** @type {Map<Element, DOMRectReadOnly | null>} */
const sizes = new Map();

const resizes = new ResizeObserver((entries) => {
  entries.forEach((entry) => sizes.set(entry.target, entry.contentRect));
  emit("layout");
});

/**
 * Runs the page's program.
 * @param {Go} go
 * @param {WebAssembly.Instance} instance
 */
function startPage(go, instance) {
  const { eval: evaluate, requestAnimationFrame: nextFrame } = window;
  // Vugu evaluates its script, which is loaded already so that no policy need allow eval.
  window.eval = () => {};
  // Ebiten keeps this function and would spin in it for ever.
  window.requestAnimationFrame = (loop) => {
    parked = loop;
    return owed ? nextFrame(() => owed && window.engram.paint()) : 0;
  };
  // Ebiten asks at every frame, which keeps the browser polling for gamepads.
  navigator.getGamepads = () => [];
  // Ebiten takes its size from the body.
  Object.defineProperties(document.body, {
    clientWidth: { get: () => canvas?.clientWidth || 1 },
    clientHeight: { get: () => canvas?.clientHeight || 1 },
  });
  window.engram.started = () => {
    Object.assign(window, { eval: evaluate, requestAnimationFrame: nextFrame });
    canvas = document.querySelector("body > canvas");
    canvas?.remove();
    canvas?.removeAttribute("tabindex");
    [root, document.body, canvas].forEach((styled) => styled?.removeAttribute("style"));
  };
  return go.run(instance);
}

/**
 * Vugu's script calls this in place of setting innerHTML at every render, which
 * would lose clicks and selections, and make screen readers repeat themselves.
 * @param {Element} target
 * @param {string} html
 */
window.engram.fill = (target, html) => {
  const [last, result] = filled.get(target) ?? [];
  if (last === html && result === target.innerHTML) return;
  target.innerHTML = html;
  filled.set(target, [html, target.innerHTML]);
};

// Ebiten would reload the page, and the run would be gone.
addEventListener("webglcontextlost", (event) => (event.stopImmediatePropagation(), emit("blind")), true);
// An event during a render would deadlock Vugu.
for (const type of ["blur", "focusout", "change"]) {
  addEventListener(type, (event) => rendering && event.stopImmediatePropagation(), true);
}

Object.assign(window.engram, {
  // Ebiten gets the context that was asked for first. The shader smooths its own
  // edges, and multisampling would double the cost of a frame.
  openWebGL2: () => !!canvas?.getContext("webgl2", { antialias: false, depth: false, stencil: true }),
  paint() {
    const loop = parked;
    parked = null;
    owed = !loop;
    loop?.(0);
  },
  beginRender: () => (rendering = true),
  /** @param {string} values JSON; see wasm/internal/browser/bulk.go */
  setBulk(values) {
    for (const { owner, name, text, property } of JSON.parse(values)) {
      const target = /** @type {Element} */ (document.querySelector(`[data-bulk="${owner}"]`));
      if (text) target.setAttribute(name, text);
      else if (Reflect.get(target, name) !== property) Reflect.set(target, name, property);
    }
  },
  /** Returns the width and height of each surface on screen, by name, as JSON. */
  endRender() {
    rendering = false;
    /** @type {Record<string, number[]>} */
    const shown = {};
    for (const surface of sizes.keys()) {
      if (!surface.isConnected && sizes.delete(surface)) resizes.unobserve(surface);
    }
    for (const surface of document.querySelectorAll("x-figure, x-world")) {
      const size = sizes.get(surface);
      if (!sizes.has(surface) && sizes.set(surface, null)) resizes.observe(surface);
      if (!size?.width) continue;
      shown[String(surface.getAttribute("data-name"))] = [size.width, size.height];
      if (canvas && surface.localName === "x-world" && canvas.parentNode !== surface) surface.append(canvas);
    }
    queueMicrotask(makeDialogsModal);
    return JSON.stringify(shown);
  },
  /** @type {(name: string, svg: string) => void} */
  setFigure: (name, svg) => void figures.set(name, svg),
  showFigures() {
    for (const surface of document.querySelectorAll("x-figure")) {
      const svg = figures.get(String(surface.getAttribute("data-name")));
      if (painted.get(surface) !== svg) surface.innerHTML = svg ?? "";
      painted.set(surface, svg);
    }
  },
});

// Keeps Vugu from needing eval, from deadlocking, and from overflowing its buffer.
// scripts/site/guards.go lists the lines of Vugu that this relies on.

let rendering = false;

/** Prepares the page for Vugu's start, and returns the function that tidies up after it. */
function confineVugu() {
  const realEval = window.eval;
  // Vugu evaluates its script. The runtime script already holds that, so no security policy need allow eval.
  window.eval = () => {};
  return () => {
    window.eval = realEval;
  };
}

// Removing a focused field fires these. Vugu holds its lock while it renders, and a handler would wait for it.
for (const type of ["blur", "focusout", "change"]) {
  addEventListener(type, (event) => {
    if (rendering) event.stopImmediatePropagation();
  }, { capture: true });
}

window.engram.beginRender = () => {
  rendering = true;
};

/** @param {string} values JSON, from wasm/internal/browser/bulk.go */
window.engram.setBulk = (values) => {
  for (const { owner, name, text, property } of JSON.parse(values)) {
    const element = /** @type {Element} */ (document.querySelector(`[data-bulk="${owner}"]`));
    if (text) vuguDOM.setAttribute(element, name, text);
    else if (Reflect.get(element, name) !== property) Reflect.set(element, name, property);
  }
};

/** Returns the width and height of each surface on screen, by name, as JSON. */
window.engram.endRender = () => {
  rendering = false;
  // Opening a dialog moves the focus, whose handlers must not run inside this call from Go.
  queueMicrotask(makeDialogsModal);
  queueMicrotask(giveFocusBack);
  return JSON.stringify(updateSurfaces());
};

// Sends Go each press, drag and release on an element that has the attribute data-pointer.

/** @type {HTMLElement | null} */
let pressedElement = null;

/**
 * @param {"down" | "move" | "up" | "cancel"} phase
 * @param {PointerEvent} event
 */
function emitPointer(phase, { clientX, clientY }) {
  if (!pressedElement) return;
  // An ancestor's transform scales this box, but not offsetWidth and offsetHeight.
  const box = pressedElement.getBoundingClientRect();
  const x = ((clientX - box.left) * pressedElement.offsetWidth) / box.width;
  const y = ((clientY - box.top) * pressedElement.offsetHeight) / box.height;
  const pick = document.elementFromPoint(clientX, clientY)?.getAttribute("data-pick");
  emit("pointer", { name: pressedElement.dataset.name, phase, pick, x, y });
}

addEventListener("pointerdown", (event) => {
  if (event.button === 0) pressedElement = /** @type {Element} */ (event.target).closest("[data-pointer]");
  pressedElement?.setPointerCapture(event.pointerId);
  emitPointer("down", event);
});

addEventListener("pointermove", (event) => emitPointer("move", event));

addEventListener("pointerup", (event) => {
  emitPointer("up", event);
  pressedElement = null;
});

addEventListener("pointercancel", (event) => {
  emitPointer("cancel", event);
  pressedElement = null;
});

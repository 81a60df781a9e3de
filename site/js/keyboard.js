// Sends Go the few keys that work anywhere on the page.

const globalKeys = ["ArrowLeft", "ArrowRight", "Escape"];

/** Text fields, sliders and menus, which have their own use for those keys. */
const keyConsumers = `textarea, select, [role="slider"], [role="menu"],
  input:not([type="checkbox"], [type="radio"], [type="button"], [type="file"])`;

addEventListener("keydown", ({ key, repeat, target }) => {
  if (!globalKeys.includes(key) || repeat) return;
  if (target instanceof Element && target.closest(keyConsumers)) return;
  if (document.querySelector("dialog[open]")) return;
  emit("key", { key, down: true });
}, { capture: true });

// The focus may have moved since the key went down, so a release is sent from anywhere.
addEventListener("keyup", ({ key }) => {
  if (globalKeys.includes(key)) emit("key", { key, down: false });
}, { capture: true });

// A key that is released in another window gives no keyup here.
addEventListener("blur", () => emit("blur"));

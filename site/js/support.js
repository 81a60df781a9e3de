// Turns away a browser that is too old. This comes early in the boot script, whose later files may throw
// in such a browser. The build rewrites the whole script in ES2015, so that such a browser can parse it.

// The style sheet hides index.html's message about a missing boot script once this is set.
root.dataset.booted = "true";

/** @param {string} id */
const elementById = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Tells the visitor and the host why Engram is not running.
 * @param {string} message
 */
function fail(message) {
  root.dataset.state = "error";
  elementById("failure").textContent = message;
  postToHost({ type: "error", message });
}

/** The smallest WebAssembly module that uses SIMD: one function with a local of type v128. */
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** Returns the name of a feature that Engram needs and the browser lacks, or "". */
function findMissingFeature() {
  if (!window.WebAssembly?.validate(new Uint8Array(simdProbe))) return "WebAssembly with SIMD";
  // Each of these is the last that one browser gained: Safari 16.4, Chrome 111 and Firefox 121, in turn.
  if (!window.DecompressionStream) return "DecompressionStream";
  if (!CSS.supports("color", "color-mix(in srgb, red, blue)")) return "CSS color-mix()";
  if (!CSS.supports("selector(:has(a))")) return "CSS :has()";
  return "";
}

const missingFeature = findMissingFeature();

document.addEventListener("DOMContentLoaded", () => {
  elementById("not-booted").remove();
  if (!missingFeature) return;
  fail(`This browser lacks ${missingFeature}. Engram needs Chrome 111, Firefox 121, Safari 16.4 or a later version.`);
});

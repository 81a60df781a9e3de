// Everything that happens outside Vugu reaches Go as an event: a type and JSON.
// Events wait here until Go listens.

const root = document.documentElement;
const framed = window.parent !== window;
window.engram = { framed: () => framed };

/** @type {[string, string][]} */
const unheard = [];
/** @type {(type: string, detail: string) => void} */
let hear = (type, detail) => void unheard.push([type, detail]);

/**
 * @param {string} type
 * @param {unknown} [detail]
 */
function emit(type, detail = null) {
  hear(type, JSON.stringify(detail));
}

/** @param {typeof hear} listener */
window.engram.listen = (listener) => {
  hear = listener;
  unheard.splice(0).forEach((event) => listener(...event));
};

/** @param {string} fields JSON */
function post(fields) {
  window.parent.postMessage({ engram: 1, ...JSON.parse(fields) }, "*");
}
window.engram.post = post;

/** Resolves once the page is on screen, or its parent has asked something of it. */
const wanted = new Promise((resolve) => {
  if (!framed) resolve(null);
  addEventListener("message", ({ source, data }) => {
    if (source !== window.parent) return;
    if (data === "slide:start" || data === "slide:stop") emit("seen", data === "slide:start"); // reveal.js
    if (data?.engram !== 1 || ["ready", "progress", "done", "error", "resize"].includes(data.type)) return;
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
  post(JSON.stringify({ type: "resize", height }));
  window.parent.postMessage({ subject: "lti.frameResize", height }, "*"); // Canvas
}).observe(root);

addEventListener("hashchange", () => emit("address", location.hash));

// A frame shares its host's history, so its links must add nothing to that.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest('a[href^="#"]:not([target])');
  if (!framed || !link) return;
  event.preventDefault();
  location.replace(/** @type {HTMLAnchorElement} */ (link).href);
});

/**
 * Decodes a file as UTF-8, or as its byte-order mark says. Blob.text() would ignore the mark.
 * @param {File} file
 */
function readText(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result); // null if it could not be read
    reader.readAsText(file, "utf-8");
  });
}

/** @param {File[]} files */
async function emitFiles(files) {
  const limit = 64 << 20; // above that of every reader
  for (const file of files) {
    const tooLarge = file.size > limit;
    emit("file", { name: file.name, size: file.size, tooLarge, text: tooLarge ? null : await readText(file) });
  }
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  emitFiles(Array.from(event.dataTransfer.files));
});
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
  emitFiles(Array.from(target.files ?? []));
  target.value = "";
});

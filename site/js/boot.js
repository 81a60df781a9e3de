// Dresses the first screen as the address asks, and loads the two Go programs.

const address = new URLSearchParams(location.hash.slice(1));
root.dataset.screen = address.has("task") || address.has("screen") || address.has("embed") ? "loading" : "home";
if (address.get("embed") === "1") root.dataset.embed = "1";

const darkness = matchMedia("(prefers-color-scheme: dark)");
let askedTheme = address.get("theme");

/** @param {string | null} theme "light", "dark", or nothing for the system's */
function setTheme(theme) {
  askedTheme = theme;
  root.dataset.theme = theme || (darkness.matches ? "dark" : "light");
}
setTheme(askedTheme);
window.engram.setTheme = setTheme;
darkness.addEventListener("change", () => (setTheme(askedTheme), emit("layout")));

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} message */
function fail(message) {
  root.dataset.state = "error";
  element("failure").textContent = message;
  postToHost({ type: "error", message });
}

/** @param {string} name */
async function fetchAsset(name) {
  const response = await fetch(String(element("assets").dataset[name]));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/**
 * The programs ship gzipped, since many hosts do not compress wasm, and are
 * compiled from bytes, since some serve it under the wrong media type.
 * @param {string} name
 * @param {(bytes: number) => void} [count]
 */
async function compile(name, count) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      count?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = (await fetchAsset(name)).body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** Loads the scripts that only the running programs need. */
function loadRuntime() {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("a script is missing"));
    document.head.append(Object.assign(document.createElement("script"), { src: element("assets").dataset.runtime, onload, onerror }));
  });
}

/** The smallest module that uses SIMD: one function with a local of type v128. */
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

async function boot() {
  const poster = document.querySelector(`[data-poster="${CSS.escape(address.get("task") ?? "t-maze-signal")}"] svg`);
  if (poster) element("poster").append(poster.cloneNode(true));
  if (!window.WebAssembly?.validate(new Uint8Array(simdProbe))) {
    return fail("Engram needs WebAssembly with SIMD, which this browser lacks. Chrome 91, Firefox 113, Safari 16.4 and their successors have it.");
  }
  await pageIsNeeded;

  const bar = /** @type {HTMLProgressElement} */ (element("loaded"));
  const count = (/** @type {number} */ bytes) => (bar.value += bytes);
  let go, page;
  try {
    const [pageModule, workerModule, script] = await Promise.all([
      compile("page", count),
      compile("worker", count),
      fetchAsset("script").then((response) => response.text()),
      loadRuntime(),
    ]);
    go = new Go();
    prepareWorkers(workerModule, script);
    page = await WebAssembly.instantiate(pageModule, go.importObject);
  } catch (cause) {
    const shut = window.origin === "null" ? " In a sandboxed frame or from a folder, use the single file engram.html." : "";
    return fail(`Engram could not be loaded (${cause}). Check the connection and reload.${shut}`);
  }
  await startPage(go, page).catch(console.error);
  fail("Engram stopped because of a fault of its own. Reload the page; your settings are in its address.");
}

// The first screen starts to move at the load event, which a script added any sooner would delay.
addEventListener("load", () => setTimeout(boot));

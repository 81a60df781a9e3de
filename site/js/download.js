// Downloads the site's files, and compiles its programs while they arrive.

const wasmType = "application/wasm";
const gzipFirstByte = 0x1f;
const barSteps = 40;

/** @param {string} name a data attribute of #assets in index.html */
function assetAddress(name) {
  return String(elementById("assets").dataset[name]);
}

/**
 * @param {string} name
 * @param {RequestCache} [cache]
 */
async function fetchAsset(name, cache) {
  const response = await fetch(assetAddress(name), { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** The first screen starts to move at the load event, which an element added any sooner would delay. */
const documentHasLoaded = new Promise((resolve) => addEventListener("load", () => setTimeout(resolve)));

/**
 * Adds a script or a style sheet to the page, and waits for it.
 * @param {"script" | "link"} tag
 * @param {object} properties
 */
async function loadElement(tag, properties) {
  await documentHasLoaded;
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("a file is missing"));
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

/** @param {Response} response */
async function isGzipped(response) {
  const reader = response.clone().body?.getReader();
  const start = await reader?.read();
  reader?.cancel();
  return start?.value?.[0] === gzipFirstByte;
}

/**
 * The programs ship gzipped, since many hosts do not compress wasm, and some give it a wrong media type. A host
 * may instead have the browser unpack them. Its answer then goes to the compiler as it is, since a browser
 * keeps compiled code only for an answer that came straight from the network or its cache.
 * @param {Response} response
 */
async function asWasm(response) {
  if (response.headers.get("Content-Type") === wasmType && !(await isGzipped(response))) return response;
  const bytes = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": wasmType } });
}

/**
 * Moves the loading bar as a body arrives.
 * @param {Response} response
 */
async function followArrival(response) {
  await documentHasLoaded;
  const bar = /** @type {HTMLProgressElement} */ (elementById("loaded"));
  let unshown = 0;
  await response.body?.pipeTo(new WritableStream({
    write(chunk) {
      unshown += chunk.length;
      // Each move costs a layout and a paint, which a slow processor needs for unpacking.
      if (unshown < bar.max / barSteps) return;
      bar.value += unshown;
      unshown = 0;
    },
  }));
}

/**
 * Ends when every program that was asked for has arrived or failed to. Each waits for those before it,
 * so that the one which is needed first has the whole line.
 * @type {Promise<unknown>}
 */
let lineIsFree = Promise.resolve();

/**
 * @param {string} name
 * @param {RequestCache} cache
 */
async function compileInTurn(name, cache) {
  const download = lineIsFree.then(() => fetchAsset(name, cache));
  // The bytes are all here well before a slow processor has unpacked them.
  lineIsFree = download.then((response) => response.clone().blob()).catch(() => {});
  const wasm = await download.then(asWasm);
  followArrival(wasm.clone()).catch(() => {});
  return WebAssembly.compileStreaming(wasm);
}

/**
 * Downloads and compiles a program. Its name changes with its content, so any copy in the browser's cache will
 * do, however old, and so will one that another frame is still downloading. But that copy may be a host's page
 * about a missing file, so a second try goes past the cache.
 * @param {"page" | "worker" | "canvas"} name
 */
function compileProgram(name) {
  return compileInTurn(name, "force-cache").catch(() => compileInTurn(name, "reload"));
}

/** Reports whether the host now has another release than this document is of. */
async function siteWasUpdated() {
  const response = await fetch(location.href, { cache: "reload" });
  const assets = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("assets");
  return Boolean(assets && !assets.isEqualNode(elementById("assets")));
}

/**
 * Tells the visitor why a download failed, and what to do.
 * @param {unknown} cause
 */
async function explainDownload(cause) {
  if (await siteWasUpdated().catch(() => false)) return "Engram has been updated since this page opened. Reload it.";
  const hasNoOrigin = window.origin === "null";
  const advice = hasNoOrigin ? " In a sandboxed frame or from a folder, use the single file engram.html." : "";
  return `Engram could not be loaded (${cause}). Check the connection and reload.${advice}`;
}

// Starts the page's program, and meanwhile shows the first screen or a picture of the task in the address.

const addressKeys = () => new URLSearchParams(location.hash.slice(1));

/** Shows the first screen, or else the note that Engram is loading. Once it runs, Go chooses the screen. */
function chooseScreen() {
  const keys = addressKeys();
  root.dataset.screen = ["task", "screen", "embed"].some((key) => keys.has(key)) ? "loading" : "home";
  if (keys.get("embed") === "1") root.dataset.embed = "1";
}

/**
 * Returns the SVG on a task's card of the first screen, or "" if it has no card.
 * @param {string} task
 */
const cardPicture = (task) => document.querySelector(`[data-poster="${CSS.escape(task)}"] svg`)?.outerHTML ?? "";

/** Copies the task's picture from its card on the first screen, and says so if a search is waiting. */
function showPoster() {
  const keys = addressKeys();
  elementById("poster").innerHTML = cardPicture(keys.get("task") ?? "t-maze-signal");
  elementById("loading-note").classList.toggle("awaited", keys.get("autorun") === "1");
}

/** Gives this visit to the first screen a seed of its own, so that each visitor evolves another mouse. */
function rollSeed() {
  const link = /** @type {HTMLAnchorElement} */ (elementById("from-scratch"));
  const keys = new URLSearchParams(link.hash.slice(1));
  keys.set("seed", String(1 + Math.floor(Math.random() * 999999)));
  link.setAttribute("href", `#${keys}`);
}

/** The worker's program, from the start of its download. It is null again if that fails. */
let workerModule = /** @type {Promise<WebAssembly.Module> | null} */ (null);

/** Returns the worker's program. The loading bar ends with its download. */
function loadWorkerModule() {
  if (workerModule) return workerModule;
  workerModule = compileProgram("worker");
  workerModule.catch(() => (workerModule = null)).then(() => (elementById("loaded").hidden = true));
  return workerModule;
}

/** A page that is in no frame is sure to need its program, and sends for it before the first screen is laid out. */
const earlyPageModule = framed || missingFeature ? null : compileProgram("page");
earlyPageModule?.catch(() => {}); // loadPage reports the failure.

/** Loads all that the page's program needs, and returns it ready to run. It does not wait for the worker's. */
async function loadPage() {
  const pageModule = earlyPageModule ?? compileProgram("page");
  loadWorkerModule();
  const [module, workerScript] = await Promise.all([
    pageModule,
    fetchAsset("script").then((response) => response.text()),
    loadElement("script", { src: assetAddress("runtime") }),
    loadElement("link", { rel: "stylesheet", href: assetAddress("style") }),
  ]);
  prepareWorkers(loadWorkerModule, workerScript);
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  return { go, instance };
}

async function boot() {
  showPoster();
  if (missingFeature) return;
  await pageIsNeeded;
  const program = await loadPage().catch((cause) => explainDownload(cause).then(fail));
  if (!program) return;

  removeEventListener("hashchange", followEarlyLink);
  window.engram.started = confineVugu();
  // The program never ends unless it crashes.
  await program.go.run(program.instance).catch(console.error);
  fail("Engram stopped because of a fault of its own. Reload the page; your settings are in its address.");
}

/** Answers a link that is followed before the program runs. Go will find it in the address. */
function followEarlyLink() {
  chooseScreen();
  showPoster();
}

chooseScreen();
addEventListener("DOMContentLoaded", rollSeed);
addEventListener("DOMContentLoaded", boot);
addEventListener("hashchange", rollSeed);
addEventListener("hashchange", followEarlyLink);

// Keeps the address bar in step with Go, and tells Go when and how the visitor arrives at another address.

/** Milliseconds between two writes. WebKit, the strictest browser, allows 100 in 30 seconds. */
const writeInterval = 400;
/** Milliseconds until a write that the browser refused is tried again. */
const retryInterval = 3000;

/** The address that this script last wrote or reported. */
let knownAddress = location.href;
/** An address that Go has set and the address bar does not show yet, or "". */
let pendingAddress = "";
/** The target of the link that the visitor has just clicked, or "". */
let clickedAddress = "";
/** The timer that must end before the next write, or 0. */
let writeTimer = 0;

/**
 * Writes an entry of the history, and marks it in its state as one that this page has been on.
 * @param {"pushState" | "replaceState"} method
 * @param {string} address
 * @returns {boolean} whether the browser allowed it
 */
function writeHistory(method, address) {
  try {
    history[method]({ visited: address }, "", address);
  } catch {
    return false;
  }
  knownAddress = location.href;
  // Over its limit, Chromium ignores the call and throws nothing.
  return knownAddress === address;
}

/** @param {"pushState" | "replaceState"} [method] */
function flushAddress(method = "replaceState") {
  // The hashchange event comes some time after a navigation, which a write in between would undo.
  const navigating = location.href !== knownAddress;
  if (!pendingAddress || navigating) return;

  const written = writeHistory(method, pendingAddress);
  if (written) pendingAddress = "";
  clearTimeout(writeTimer);
  writeTimer = setTimeout(endWriteInterval, written ? writeInterval : retryInterval);
}

function endWriteInterval() {
  writeTimer = 0;
  flushAddress();
}

function currentAddress() {
  return pendingAddress || location.href;
}

window.engram.address = currentAddress;
window.engram.fragment = () => new URL(currentAddress()).hash;

/**
 * @param {string} fragment
 * @param {boolean} push whether to add an entry to the history
 */
window.engram.setAddress = (fragment, push) => {
  // A frame shares its host's history, so it must add nothing to that.
  const addsEntry = push && !framed;
  if (push) flushAddress();
  pendingAddress = new URL(`#${fragment}`, location.href).href;
  if (push || !writeTimer) flushAddress(addsEntry ? "pushState" : "replaceState");
};

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest('a[href^="#"]:not([target])');
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || opensElsewhere || event.defaultPrevented) return;

  flushAddress();
  clickedAddress = link.href === location.href ? "" : link.href;
  if (!framed) return;
  event.preventDefault();
  location.replace(link.href);
});

/** Tells how the visitor came to the address that the bar now shows. */
function arrivalKind() {
  if (location.href === clickedAddress) return "click";
  if (location.href === history.state?.visited) return "history";
  return "link";
}

addEventListener("hashchange", () => {
  // Two navigations in quick succession give two events, which both find the later address.
  if (location.href === knownAddress) return;
  const arrival = arrivalKind();
  knownAddress = location.href;
  pendingAddress = "";
  clickedAddress = "";
  writeHistory("replaceState", location.href);
  emit("address", { address: location.hash, arrival });
});

// A reload takes its address from the bar before any event lets a pending write through. So each document
// leaves its last address in sessionStorage, for the document that reloads it.
const lastAddressKey = "engram.last-address";

function saveLastAddress() {
  if (framed) return;
  const last = { address: currentAddress(), time: Date.now() };
  setStored("sessionStorage", lastAddressKey, JSON.stringify(last));
}

function startingAddress() {
  const saved = getStored("sessionStorage", lastAddressKey);
  if (framed || !saved || navigationType(window) !== "reload") return location.href;
  const last = JSON.parse(saved);
  // A document is closed after the navigation from it has begun. An older note is from another visit.
  return last.time >= Math.floor(performance.timeOrigin) ? last.address : location.href;
}

/**
 * Tells how a window's document was loaded: "navigate", "reload" or "back_forward".
 * @param {Window} view
 */
function navigationType(view) {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (view.performance.getEntriesByType("navigation"));
  return entry?.type;
}

writeHistory("replaceState", startingAddress());

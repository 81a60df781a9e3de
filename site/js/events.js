// Everything that happens outside Vugu reaches Go as an event, which is a type and some JSON.
// Events wait here until Go listens. browser.Listen, in wasm/internal/browser, lists them.

const root = document.documentElement;
const framed = window.parent !== window;
window.engram = { framed: () => framed };

/** @typedef {(type: string, detail: string) => void} Listener */

/** @type {[string, string][]} */
const waitingEvents = [];
/** @type {Listener | null} */
let goListener = null;

/**
 * Sends an event to Go.
 * @param {string} type
 * @param {unknown} [detail]
 */
function emit(type, detail = null) {
  const text = JSON.stringify(detail);
  if (goListener) goListener(type, text);
  else waitingEvents.push([type, text]);
}

/** @param {Listener} listener */
window.engram.listen = (listener) => {
  goListener = listener;
  for (const [type, detail] of waitingEvents.splice(0)) listener(type, detail);
};

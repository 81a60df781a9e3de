// Runs inside a web worker. It starts the worker's Go program from the compiled module in one message,
// and hands it the other messages, which may come sooner.

/** @type {unknown[]} */
const earlyMessages = [];
/** @type {((message: unknown) => void) | null} */
let goReceiver = null;

self.serve = (receive) => {
  goReceiver = receive;
  // Go is still inside its call to serve.
  queueMicrotask(() => {
    for (const message of earlyMessages.splice(0)) receive(message);
  });
};

/**
 * Takes a lock and never releases it. The browser does so when the worker dies, which it tells in no other way.
 * @param {string} lock
 */
function holdLockForLife(lock) {
  const hold = () => {
    postMessage({ alive: true, lock });
    return new Promise(() => {});
  };
  // Where locks are denied, the page goes on sending pings.
  navigator.locks?.request(lock, hold).catch(() => {});
}

/** @param {WebAssembly.Module} module */
async function runProgram(module) {
  try {
    const go = new Go();
    const instance = await WebAssembly.instantiate(module, go.importObject);
    await go.run(instance);
    postMessage({ died: "its program ended" });
  } catch (cause) {
    postMessage({ died: String(cause) });
  }
}

self.onmessage = ({ data }) => {
  if (data.ping) {
    postMessage({ alive: true });
  } else if (data.module) {
    holdLockForLife(data.lock);
    runProgram(data.module);
  } else if (goReceiver) {
    goReceiver(data);
  } else {
    earlyMessages.push(data);
  }
};

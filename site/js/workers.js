// Starts web workers for Go, and tells it when one dies.

/** Milliseconds between two pings. Where locks are denied, a minute's silence is the only sign of death. */
const pingInterval = 5000;
const maxUnansweredPings = 12;

/**
 * Defines engram.spawn, which starts a worker and returns the means to steer it.
 * A worker starts at once, and keeps its calls until its program has arrived.
 * @param {() => Promise<WebAssembly.Module>} loadModule returns the worker's Go program
 * @param {string} script the text of the script that runs it
 */
function prepareWorkers(loadModule, script) {
  // Only a worker from a Blob starts over HTTP, from a file and in a sandbox alike.
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

  /** @param {(reply: Reply) => void} receive */
  window.engram.spawn = (receive) => {
    let ended = false;
    let unansweredPings = 0;
    /** @type {Worker | undefined} */
    let worker;

    /** @param {Reply} reply */
    const forward = (reply) => {
      if (!ended) receive(reply);
    };

    const watchdog = setInterval(() => {
      unansweredPings++;
      if (unansweredPings > maxUnansweredPings) forward({ died: "it stopped answering" });
      worker?.postMessage({ ping: true });
    }, pingInterval);

    try {
      worker = new Worker(url);
      worker.onerror = (event) => forward({ died: event.message || "it could not start" });
      worker.onmessage = ({ data }) => {
        unansweredPings = 0;
        if (data.lock) {
          // The worker holds this lock for as long as it lives.
          clearInterval(watchdog);
          navigator.locks.request(data.lock, () => forward({ died: "the browser ended it" }));
        }
        if (!data.alive) forward(data);
      };
      loadModule().then(
        (module) => worker?.postMessage({ module, lock: `engram-${Math.random()}` }),
        async (cause) => forward({ unloaded: await explainDownload(cause) }),
      ).catch((cause) => forward({ died: String(cause) }));
    } catch (cause) {
      queueMicrotask(() => forward({ died: String(cause) }));
    }

    return {
      /** @type {(name: string, query: string, pace: string, ...ports: MessagePort[]) => void} */
      call: (name, query, pace, ...ports) => worker?.postMessage({ name, query, pace, ports }, ports),
      /** @param {string} pace */
      steer: (pace) => worker?.postMessage({ pace }),
      end() {
        ended = true;
        clearInterval(watchdog);
        worker?.terminate();
      },
    };
  };
}

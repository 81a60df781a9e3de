// Runs in a worker before its Go program does, and notes when each job of a run is asked and answered.
// Times are by a clock that runs only while Go does, so they leave out all waiting.
// The notes come with the reply that ends a call. schedule.go explains their use.
{
  /** @type {{at: number, sent: boolean}[]} */
  let notes = [];
  let clock = 0;
  /** @type {number | null} */
  let resumedAt = null;
  const now = () => clock + (resumedAt === null ? 0 : performance.now() - resumedAt);

  // Every event reaches Go through this one method.
  const prototype = /** @type {any} */ (Go).prototype;
  const resume = prototype._resume;
  prototype._resume = function () {
    if (resumedAt !== null) return resume.call(this);
    resumedAt = performance.now();
    resume.call(this);
    clock = now();
    resumedAt = null;
  };

  /**
   * Returns some stand-ins for ports, whose messages all go over one real port. Jobs are then done,
   * and answered, one at a time in the order asked.
   * @type {(port: MessagePort, count: number) => object[]}
   */
  const share = (port, count) => {
    /** @type {any[]} */
    const senders = [];
    const standIns = Array.from({ length: count }, (_, index) => ({
      /** @param {Uint8Array | null} bytes */
      postMessage(bytes) {
        if (bytes || index === 0) port.postMessage(bytes);
        if (bytes) notes.push({ at: now(), sent: true });
        senders.push(this);
      },
      close: () => port.close(),
    }));
    port.onmessage = (event) => {
      const receiver = count === 1 ? standIns[0] : senders.shift();
      if (receiver.onmessage) notes.push({ at: now(), sent: false });
      receiver.onmessage?.(event);
    };
    return standIns;
  };

  // This hears each message before worker.js does. An owner is shown as many ports as its query asks.
  addEventListener("message", ({ data }) => {
    if (!data.ports?.length) return;
    notes = [];
    clock = 0;
    data.ports = share(data.ports[0], JSON.parse(data.query).shownPorts ?? 1);
  });

  const post = postMessage;
  self.postMessage = (reply) => post("answer" in reply ? { ...reply, notes, clock: now() } : reply);
}

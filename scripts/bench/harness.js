// The benchmarks' empty page. It runs the engine's workers with nothing drawn,
// started by the playground's own scripts, and the baselines in a worker of theirs.

/** Makes a worker add the size of its memory to each reply. */
const reportMemory = `{
  const { instantiate } = WebAssembly;
  const post = postMessage;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memory = instance.exports.mem;
    return instance;
  };
  self.postMessage = (reply) => post({ ...reply, bytes: memory?.buffer.byteLength });
}`;

/** @typedef {Reply & {bytes?: number, notes?: object[], clock?: number}} MeasuredReply */

/**
 * Starts a worker.
 * @param {string} build the name of its program
 * @param {string[]} probes the addresses of further scripts for it to run
 */
async function spawn(build, ...probes) {
  const names = ["/programs/wasm_exec.js", ...probes, "/js/worker.js"];
  const scripts = await Promise.all(names.map(async (name) => (await fetch(name)).text()));
  modules[build] ??= WebAssembly.compileStreaming(fetch(`/programs/${build}.wasm`));
  await modules[build];
  prepareWorkers(() => modules[build], reportMemory + scripts.join("\n"));
  /** @type {(reply: MeasuredReply) => void} */
  let hear;
  const { call, steer, end } = window.engram.spawn((/** @type {MeasuredReply} */ reply) => hear(reply));
  return {
    steer, end,
    /**
     * @type {(name: string, query: object, ports: MessagePort[], progress?: (text: string) => void)
     *   => Promise<MeasuredReply>}
     */
    call: (name, query, ports, progress) =>
      new Promise((resolve, reject) => {
        hear = (reply) => {
          if (reply.progress) progress?.(reply.progress);
          else if (reply.fault || reply.died) reject(Error(JSON.stringify(reply)));
          else resolve(reply);
        };
        call(name, JSON.stringify(query), "full", ...ports);
      }),
  };
}

/** @type {Record<string, Promise<WebAssembly.Module>>} */
const modules = {};
/** @type {Record<string, Awaited<ReturnType<typeof spawn>>[]>} */
const poolsByBuild = {};

/**
 * Returns two workers of a build, which are kept from one run to the next.
 * @param {string} build
 */
async function poolOf(build) {
  poolsByBuild[build] ??= [await spawn(build), await spawn(build)];
  return poolsByBuild[build];
}

/**
 * Times a run from the call to its answer, or to its first solution.
 * @param {object} subject
 */
export async function search(subject, { build = "worker", workers = 1, untilSolved = false, fresh = false }) {
  const [owner, assistant] = fresh ? [await spawn(build)] : await poolOf(build);
  const { port1, port2 } = new MessageChannel();
  const began = performance.now();
  let solvedAt = 0;
  const assisted = workers > 1 && assistant.call("assist", subject, [port1]);
  const { answer, bytes } = await owner.call("search", subject, assisted ? [port2] : [], (progress) => {
    if (untilSolved && !solvedAt && JSON.parse(progress).solved) {
      solvedAt = performance.now();
      owner.steer("stop");
    }
  });
  const seconds = ((solvedAt || performance.now()) - began) / 1000;
  await assisted;
  if (fresh) owner.end();
  return { seconds, bytes, result: JSON.parse(String(answer)) };
}

/** @type {Awaited<ReturnType<typeof spawn>>[]} */
const notingPool = [];

/**
 * Makes a run on two workers that take notes, as schedule.js says. The owner believes that it has some assistants.
 * @type {(subject: object, assistants: number) => Promise<object>}
 */
export async function schedule(subject, assistants) {
  while (notingPool.length < 2) {
    const worker = await spawn("worker", "schedule.js");
    await worker.call("search", subject, []); // Its program must be running before a job arrives.
    notingPool.push(worker);
  }
  const { port1, port2 } = new MessageChannel();
  const [assistant, owner] = await Promise.all([
    notingPool[1].call("assist", subject, [port1]),
    notingPool[0].call("search", { ...subject, shownPorts: assistants }, [port2]),
  ]);
  return { owner, assistant, result: JSON.parse(String(owner.answer)) };
}

/**
 * Times many runs, each on whichever worker is free, as the Compare screen has them done.
 * @type {(subjects: object[], workers: number) => Promise<number>}
 */
export async function study(subjects, workers) {
  const team = (await poolOf("worker")).slice(0, workers);
  const began = performance.now();
  await Promise.all(team.map(async (worker) => {
    while (subjects.length > 0) await worker.call("search", /** @type {object} */ (subjects.shift()), []);
  }));
  return (performance.now() - began) / 1000;
}

const baselines = new Worker(new URL("baseline.js", import.meta.url), { type: "module" });

/** @type {(name: string, task: object) => Promise<object>} */
export const baseline = (name, task) =>
  new Promise((resolve, reject) => {
    baselines.onmessage = ({ data }) => (data.fault ? reject(Error(data.fault)) : resolve(data));
    baselines.postMessage({ name, task });
  });

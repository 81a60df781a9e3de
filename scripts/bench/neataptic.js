// Evolves a mouse with neataptic, until it finds every cheese or its time is up.

import { Maze, senses } from "./walk.js";

// The best of the settings tried, for both mazes.
const settings = { popsize: 100, elitism: 10, mutationRate: 1, mutationAmount: 10, fitnessPopulation: true };
const MUTATIONS = [
  "ADD_SELF_CONN", "ADD_BACK_CONN", "ADD_GATE", "SUB_GATE", ...Array(4).fill("MOD_WEIGHT"), "MOD_BIAS", "MOD_ACTIVATION",
];
const RESTART = 60; // generations

/** @param {{courses: import("./walk.js").Course[], seed: number, seconds: number}} task */
export async function prepare({ courses, seed, seconds }) {
  // The library is no module, and takes its random numbers from Math.random.
  const library = await (await fetch("/neataptic/neataptic.js")).text();
  const { Neat, methods } = new Function(`${library}; return this.neataptic`).call({});
  Math.random = () => {
    seed = (seed + 0x9e3779b9) | 0;
    let z = seed;
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return ((z ^ (z >>> 16)) >>> 0) / 2 ** 32;
  };

  const mazes = courses.map((course) => new Maze(course));
  let solved = false, work = 0;
  /** @type {any} */
  let network;
  const mouse = (/** @type {number} */ view) => {
    const [left, right, forward] = network.noTraceActivate(senses[view]);
    return +(left > 0.5) | (+(right > 0.5) << 1) | (+(forward > 0.5) << 2);
  };
  const evaluate = (/** @type {any[]} */ population) => {
    for (network of population) {
      network.score = -0.01 * network.nodes.length;
      for (const maze of mazes) {
        network.clear();
        network.score -= maze.run(mouse);
      }
      work++;
      solved = mazes.every((maze) => maze.found);
      if (solved) return;
    }
  };

  return async () => {
    const deadline = performance.now() + 1000 * seconds;
    const mutation = MUTATIONS.map((name) => methods.mutation[name]);
    let neat;
    while (!solved && performance.now() < deadline) {
      if (!neat || neat.generation === RESTART) neat = new Neat(4, 3, evaluate, { ...settings, mutation });
      await neat.evolve();
    }
    return { work, solved };
  };
}

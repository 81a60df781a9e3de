// The baseline of the sequences, for networks with no hidden node. As in the
// engine, it reads a stage's sequences side by side, and leaves out the states and
// the outputs that no one reads.

import { logistic, scorer, update, weights } from "./genes.js";

const STATES = 8;
const WIDEST = 512;
const SPARE = STATES * WIDEST;
const memory = new Float64Array(2 * SPARE);

/** @typedef {{bits: number[], target: number}} Tape with its extra step */

/**
 * Lays tapes out by step, longest first.
 * @param {Tape[]} tapes
 */
function layOut(tapes) {
  tapes.reverse();
  const rows = tapes[0].bits.map((_, step) =>
    Uint8Array.from(tapes.filter(({ bits }) => step < bits.length), ({ bits }) => bits[step]));
  const targets = Uint8Array.from(tapes, ({ target }) => target);
  const steps = rows.reduce((sum, row) => sum + row.length, 0);
  return { rows, targets, steps };
}

/** @type {(stage: ReturnType<typeof layOut>) => number} returns its penalty */
function read({ rows, targets }) {
  const weight = weights[0];
  const width = targets.length;
  let penalty = 0;
  memory.fill(0, 0, STATES * width);
  for (let step = 0; step < rows.length; step++) {
    const row = rows[step];
    const n = row.length;
    const going = step + 1 < rows.length ? rows[step + 1].length : 0;
    for (let i = 0; i < n; i++) memory[i] = memory[SPARE + i] = weight * row[i] - 1;
    update(memory, 0, SPARE, width, n, 1);
    update(memory, SPARE, 0, width, going, 1);
    update(memory, SPARE + going, going, width, n - going, 0);
    for (let i = going; i < n; i++) {
      const error = Math.abs(logistic(memory[i]) - targets[i]);
      penalty += error + (error > 0.6 ? 9 : error > 0.2 ? 2 : 0);
    }
  }
  return penalty;
}

/**
 * `steps` is what the engine spent on each genome, which tells the stage after
 * which its search gave up. A sequence that is not read costs 5.
 * @param {{jobs: string, tapes: Tape[], steps: number[]}} task
 */
export function prepare({ jobs, tapes, steps }) {
  tapes.sort((a, b) => a.bits.length - b.bits.length);
  const stages = [tapes.slice(0, 128), tapes.slice(128, 400), tapes.slice(400)]
    .filter((stage) => stage.length)
    .map(layOut);
  return scorer(jobs, (index) => {
    let penalty = 5 * tapes.length;
    for (let i = 0, left = steps[index]; left > 0; left -= stages[i++].steps) {
      penalty += read(stages[i]) - 5 * stages[i].targets.length;
    }
    return penalty;
  });
}

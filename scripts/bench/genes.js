// State-enhanced networks for the baselines of the mazes and the sequences. They
// score the very jobs that the engine bred, in the format of
// engine/methods/senn/genome_packed.go, and so have their breeding for nothing.
//
// A state is a column of numbers, one for each node or sequence, so that a gene
// is decoded once for the whole column.

import { tanh } from "./tanh.js";

const GENES = 24, FACTORS = 32, CONDITIONS = 4, STATES = 8, WIDEST = 512;

export const weights = new Float64Array(512);
const coefficients = new Float64Array(GENES);
// A factor is a state to multiply by, or its complement to divide by.
const factors = new Int32Array(GENES * FACTORS);
const factorCounts = new Int32Array(GENES);
const tested = new Int32Array(GENES * CONDITIONS);
const testCounts = new Int32Array(GENES);
const lows = new Float64Array(GENES * CONDITIONS);
const highs = new Float64Array(GENES * CONDITIONS);
const writers = new Int32Array(STATES * GENES);
const writerCounts = new Int32Array(STATES);
const reads = new Int32Array(STATES);
const sums = new Float64Array(WIDEST);
const active = new Uint8Array(WIDEST);
/** A bit for each state that can affect an output. */
let live = 0;

/** @param {number} x */
export const logistic = (x) => 0.5 * tanh(0.5 * x) + 0.5;

/** @type {(jobs: DataView, at: number) => number} reads a genome, and returns where the next begins */
function readGenome(jobs, at) {
  const states = jobs.getUint8(at);
  const genes = jobs.getUint8(at + 1);
  const count = jobs.getUint32(at + 2, true);
  at += 6;
  for (let i = 0; i < count; i++, at += 4) weights[i] = jobs.getFloat32(at, true);
  for (let s = 0; s < states; s++) writerCounts[s] = reads[s] = 0;
  for (let g = 0; g < genes; g++) {
    const target = jobs.getUint8(at + 4);
    coefficients[g] = jobs.getFloat32(at, true);
    testCounts[g] = jobs.getUint8(at + 5);
    factorCounts[g] = 0;
    writers[target * GENES + writerCounts[target]] = g;
    writerCounts[target]++;
    for (let s = 0; s < states; s++) {
      const exponent = jobs.getInt8(at + 6 + s);
      for (let e = Math.abs(exponent); e > 0; e--) factors[g * FACTORS + factorCounts[g]++] = exponent > 0 ? s : ~s;
      if (exponent) reads[target] |= 1 << s;
    }
    at += 6 + STATES;
    for (let c = g * CONDITIONS; c < g * CONDITIONS + testCounts[g]; c++, at += 9) {
      tested[c] = jobs.getUint8(at);
      lows[c] = jobs.getFloat32(at + 1, true);
      highs[c] = jobs.getFloat32(at + 5, true);
      reads[target] |= 1 << tested[c];
    }
  }
  live = 1;
  for (let i = 0; i < states * states; i++) if ((live >> i % states) & 1) live |= reads[i % states];
  return at;
}

/**
 * Returns a baseline that scores every genome in some jobs.
 * @type {(address: string, score: (index: number) => number) => Promise<() => {work: number, scores: number[]}>}
 */
export async function scorer(address, score) {
  const jobs = new DataView(await (await fetch(address)).arrayBuffer());
  return () => {
    const scores = [];
    for (let at = 0; at < jobs.byteLength; ) {
      at = readGenome(jobs, at);
      scores.push(score(scores.length));
    }
    return { work: scores.length, scores };
  };
}

/**
 * Takes n nodes through a cycle, from state `first` on. State s of node i is at
 * memory[from + s·stride + i], and its next value goes likewise to `to`.
 * @type {(memory: Float64Array, from: number, to: number, stride: number, n: number, first: number) => void}
 */
export function update(memory, from, to, stride, n, first) {
  for (let s = first; live >> s; s++) {
    if (!((live >> s) & 1)) continue;
    let always = false;
    for (let w = 0; w < writerCounts[s]; w++) {
      const g = writers[s * GENES + w];
      const c = coefficients[g];
      const f = g * FACTORS;
      const t = g * CONDITIONS;
      const x = from + factors[f] * stride;
      const linear = factorCounts[g] === 1 && factors[f] >= 0;
      always ||= testCounts[g] === 0;
      if (linear && testCounts[g] === 0) {
        for (let i = 0; i < n; i++) sums[i] += c * memory[x + i];
      } else if (linear && testCounts[g] === 1) {
        const y = from + tested[t] * stride;
        const low = lows[t];
        const high = highs[t];
        for (let i = 0; i < n; i++) {
          if (low < memory[y + i] && memory[y + i] < high) {
            sums[i] += c * memory[x + i];
            active[i] = 1;
          }
        }
      } else {
        const tests = t + testCounts[g];
        const end = f + factorCounts[g];
        nodes: for (let i = 0; i < n; i++) {
          for (let j = t; j < tests; j++) {
            const y = memory[from + tested[j] * stride + i];
            if (!(lows[j] < y && y < highs[j])) continue nodes;
          }
          let term = c;
          for (let j = f; j < end; j++) {
            const factor = factors[j];
            if (factor >= 0) term *= memory[from + factor * stride + i];
            else term = memory[from + ~factor * stride + i] === 0 ? 0 : term / memory[from + ~factor * stride + i];
          }
          sums[i] += term;
          active[i] = 1;
        }
      }
    }
    for (let i = 0, old = from + s * stride, next = to + s * stride; i < n; i++) {
      const x = always || active[i] ? sums[i] : memory[old + i];
      const size = Math.abs(x);
      memory[next + i] = size > 1e6 ? 1e6 * Math.sign(x) : size >= 1e-12 ? x : 0;
      sums[i] = active[i] = 0;
    }
  }
}

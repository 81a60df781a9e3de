// The baseline of the mazes. As in the engine, cases that have looked the same so
// far share their steps: each history of views is a node of a tree, with its memory.

import { logistic, scorer, update, weights } from "./genes.js";
import { Maze, senses } from "./walk.js";

const HIDDEN = 8;
const NODES = HIDDEN + 3;
const STATES = 3;
const MOST = 1024;
// A history's memory is its states and then the hidden nodes' outputs.
const ACTIVITY = STATES * NODES;
const SIZE = ACTIVITY + HIDDEN;
const SPARE = MOST * SIZE;
const memory = new Float64Array(SPARE + SIZE);
const inputs = Float64Array.from(senses.flat());
const views = new Int32Array(MOST);
const moves = new Int32Array(MOST);
const children = new Int32Array(MOST);
const siblings = new Int32Array(MOST);
let history = 0, histories = 0;

/**
 * Takes the network through one cycle, from one place in memory to another.
 * @type {(from: number, to: number) => void}
 */
function cycle(from, to) {
  let left = -1, right = -1, forward = -1;
  for (let h = 0, w = 4 * HIDDEN; h < HIDDEN; h++, w += 3) {
    const x = memory[from + ACTIVITY + h];
    left += weights[w] * x;
    right += weights[w + 1] * x;
    forward += weights[w + 2] * x;
  }
  memory[from + HIDDEN] = left;
  memory[from + HIDDEN + 1] = right;
  memory[from + HIDDEN + 2] = forward;
  update(memory, from, to, NODES, NODES, 0);
  for (let h = 0; h < HIDDEN; h++) memory[to + ACTIVITY + h] = logistic(memory[to + h]);
}

/**
 * Returns the move for the next view, and computes it only if this history is new.
 * @param {number} view
 */
function mouse(view) {
  for (let known = children[history]; known; known = siblings[known]) {
    if (views[known] === view) {
      history = known;
      return moves[known];
    }
  }
  const next = histories++;
  const from = history * SIZE;
  const out = next * SIZE + HIDDEN;
  const a = inputs[4 * view];
  const b = inputs[4 * view + 1];
  const c = inputs[4 * view + 2];
  const d = inputs[4 * view + 3];
  for (let h = 0; h < HIDDEN; h++) {
    memory[from + h] =
      weights[h] * a + weights[HIDDEN + h] * b + weights[2 * HIDDEN + h] * c + weights[3 * HIDDEN + h] * d - 1;
  }
  cycle(from, SPARE);
  for (let h = 0; h < HIDDEN; h++) memory[SPARE + h] = memory[from + h];
  cycle(SPARE, next * SIZE);
  views[next] = view;
  children[next] = 0;
  siblings[next] = children[history];
  children[history] = next;
  history = next;
  moves[next] = +(memory[out] > 0) | (+(memory[out + 1] > 0) << 1) | (+(memory[out + 2] > 0) << 2);
  return moves[next];
}

/** @param {{jobs: string, courses: import("./walk.js").Course[]}} task */
export function prepare({ jobs, courses }) {
  const mazes = courses.map((course) => new Maze(course));
  return scorer(jobs, () => {
    let penalty = 0;
    histories = 1;
    children[0] = 0;
    for (const maze of mazes) {
      history = 0;
      penalty += maze.run(mouse);
    }
    return penalty;
  });
}

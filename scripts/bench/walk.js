// A mouse in a maze, for both baselines that have one.

/** @typedef {{grid: string[], x: number, y: number, heading: number, limits: number[]}} Course */

const MISS = 30, PATIENCE = 4;

/** The four inputs for each view: two bits for each square ahead, then the reset. */
export const senses = Array.from({ length: 128 }, (_, view) => [
  ...[0, 2, 4].map((shift) => [0, 1, -1, 0][(view >> shift) & 3]),
  view >> 6,
]);

export class Maze {
  /** Whether the last lifetime found the cheese at every attempt. */
  found = false;

  /** @param {Course} course */
  constructor({ grid, x, y, heading, limits }) {
    const width = grid[0].length;
    this.squares = Uint8Array.from(grid.join(""), (square) => ".#C".indexOf(square));
    this.ahead = Int32Array.of(-width, 1, width, -1);
    this.start = y * width + x;
    this.heading = heading;
    this.limits = limits;
    this.distances = new Int32Array(this.squares.length);
    const queue = [this.squares.indexOf(2)];
    for (const at of queue) {
      for (const step of this.ahead) {
        if (this.squares[at + step] === 0 && !this.distances[at + step]) {
          this.distances[at + step] = this.distances[at] + 1;
          queue.push(at + step);
        }
      }
    }
  }

  /**
   * Returns the penalty of one lifetime. Like the engine's search, it gives up on
   * a mouse that stays on one square.
   * @param {(view: number) => number} mouse returns a sum of 1 (left), 2 (right) and 4 (forward)
   */
  run(mouse) {
    const { squares, ahead, limits } = this;
    let penalty = 0;
    this.found = true;
    for (let attempt = 0; attempt < limits.length; attempt++) {
      let at = this.start;
      let heading = this.heading;
      let steps = 0;
      let idle = 0;
      let bumped = 0;
      for (; steps < limits[attempt] && idle < PATIENCE && squares[at] !== 2; steps++) {
        const front = at + ahead[heading];
        const right = ahead[(heading + 1) & 3];
        const view = squares[front - right] | (squares[front] << 2) | (squares[front + right] << 4);
        const move = mouse(view | (attempt && !steps ? 64 : 0));
        heading = (heading - (move & 1) + ((move >> 1) & 1)) & 3;
        bumped = (move >> 2) & squares[at + ahead[heading]];
        penalty += 1 + bumped;
        idle++;
        if (move >> 2 > bumped) {
          at += ahead[heading];
          idle = 0;
        }
      }
      if (squares[at] !== 2) {
        this.found = false;
        penalty += (limits[attempt] - steps) * (1 + bumped) + MISS + this.distances[at];
      }
    }
    return penalty;
  }
}

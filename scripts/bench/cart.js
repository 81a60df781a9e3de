// The baseline of the cart: fills the tables of a `paper` search with hanging
// poles. It computes in float64, which is quicker in JavaScript than float32.

import { draw } from "./draw.js";
import { tanh } from "./tanh.js";

const TRACK = 2.4;
const ANGLE = Math.PI / 5;
const DT = 0.01;
const STEPS = 1000;
const DAMPED = 101;
const cart = new Float64Array(6);
const shares = Float64Array.of(DT / 6, DT / 3, DT / 3, DT / 6);
const reaches = Float64Array.of(DT / 2, DT / 2, DT, 0);
const wobbles = new Float64Array(DAMPED);

/** @param {number} x */
const sin = (x, xx = x * x) => x * (((-1.938569175e-4 * xx + 8.330969158e-3) * xx - 1.666662949e-1) * xx + 1);
/** @param {number} x */
const cos = (x, xx = x * x) => ((-1.350615314e-3 * xx + 4.164865431e-2) * xx - 4.99997573e-1) * xx + 1;

/**
 * One Runge-Kutta step.
 * @param {number} force
 */
function act(force) {
  const x = cart[0], v = cart[1], long = cart[2], longSpin = cart[3], short = cart[4], shortSpin = cart[5];
  let v0 = v, t1 = long, w1 = longSpin, t2 = short, w2 = shortSpin;
  let dx = 0, dv = 0, dt1 = 0, dw1 = 0, dt2 = 0, dw2 = 0;
  for (let stage = 0; stage < 4; stage++) {
    const s1 = sin(t1);
    const c1 = cos(t1);
    const s2 = sin(t2);
    const c2 = cos(t2);
    const a1 = 4e-5 * w1 + 9.80665 * s1;
    const a2 = 4e-3 * w2 + 9.80665 * s2;
    const pull = 0.05 * w1 * w1 * s1 + 0.075 * c1 * a1 + 5e-4 * w2 * w2 * s2 + 0.0075 * c2 * a2;
    const a = (force - 5e-4 * Math.sign(v0) + pull) / (1.11 - 0.075 * c1 * c1 - 0.0075 * c2 * c2);
    const b1 = -1.5 * (a * c1 + a1);
    const b2 = -15 * (a * c2 + a2);
    const share = shares[stage];
    const reach = reaches[stage];
    dx += share * v0;
    dv += share * a;
    dt1 += share * w1;
    dw1 += share * b1;
    dt2 += share * w2;
    dw2 += share * b2;
    t1 = long + reach * w1;
    t2 = short + reach * w2;
    v0 = v + reach * a;
    w1 = longSpin + reach * b1;
    w2 = shortSpin + reach * b2;
  }
  cart[0] = x + dx;
  cart[1] = v + dv;
  cart[2] = long + dt1;
  cart[3] = longSpin + dw1;
  cart[4] = short + dt2;
  cart[5] = shortSpin + dw2;
}

/**
 * Writes the reservoir out as code, with its weights as constants.
 * @param {import("./draw.js").Unit[]} units
 * @returns {(state: Float64Array, sensors: Float64Array) => void} sets state to the sums before their tanh
 */
function compile(units) {
  const sums = units.map(({ bias, inputs, links }, i) => {
    const inputTerms = inputs.map((weight, j) => `${weight} * u${j}`);
    const linkTerms = links.map(({ from, weight }) => `${weight} * z${from}`);
    return `z[${i}] = ${[bias, ...inputTerms, ...linkTerms].join(" + ")};`;
  });
  const reads = units.map((_, i) => `z${i} = z[${i}]`);
  const body = `const u0 = u[0], u1 = u[1], u2 = u[2], ${reads}; ${sums.join("")}`;
  return /** @type {any} */ (new Function("z", "u", body));
}

/** @param {Float64Array} state */
function squash(state) {
  for (let i = 0; i < state.length; i++) state[i] = tanh(state[i]);
}

/** @type {(probe: Float64Array, state: Float64Array) => number} */
function read(probe, state) {
  let a = probe[0], b = 0, c = 0, d = 0;
  for (let i = 0; i < state.length; i += 4) {
    a += probe[i + 1] * state[i];
    b += probe[i + 2] * state[i + 1];
    c += probe[i + 3] * state[i + 2];
    d += probe[i + 4] * state[i + 3];
  }
  return tanh(a + b + c + d);
}

/** @param {Parameters<typeof draw>[0]} spec */
export function prepare(spec) {
  const { units, probes, outputs } = draw(spec);
  const sum = compile(units);
  const state = new Float64Array(units.length);
  const sensors = new Float64Array(3);
  for (let i = 0; i < 20; i++) {
    sum(state, sensors);
    squash(state);
  }
  const rest = state.slice();

  /** @type {(output: number, entry: number) => number} returns the steps survived */
  function episode(output, entry) {
    const mixer = outputs[output];
    state.set(rest);
    cart.fill(0);
    cart[2] = Math.PI / 40;
    for (let step = 0; step < STEPS; step++) {
      sensors[0] = cart[0] * (1 / TRACK);
      sensors[1] = cart[2] * (1 / ANGLE);
      sensors[2] = cart[4] * (1 / ANGLE);
      sum(state, sensors);
      squash(state);
      let force = mixer[0];
      for (let j = 0; entry >> j; j++) {
        if ((entry >> j) & 1) force += mixer[j + 1] * read(probes[(output + j) % probes.length], state);
      }
      act(10 * tanh(force));
      if (Math.abs(cart[0]) > TRACK || Math.abs(cart[2]) > ANGLE || Math.abs(cart[4]) > ANGLE) return step;
      wobbles[step % DAMPED] = Math.abs(cart[0]) + Math.abs(cart[1]) + Math.abs(cart[2]) + Math.abs(cart[3]);
    }
    return STEPS;
  }

  return () => {
    const scores = [];
    let work = 0;
    for (let output = 0; output < outputs.length; output++) {
      for (let entry = 0; entry < 2 << spec.k; entry++) {
        const steps = episode(output, entry);
        work += Math.min(steps + 1, STEPS);
        scores.push(1e-4 * steps + (steps < DAMPED ? 0 : 0.675 / wobbles.reduce((a, b) => a + b)));
      }
    }
    return { work, scores };
  };
}

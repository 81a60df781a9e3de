// Draws the weights that the engine's `paper` preset draws from a seed, so that
// the cart's baseline runs the same networks. None of this is timed. The
// originals are in engine/num and engine/methods/nk/controller.

const wrap = (/** @type {bigint} */ x) => BigInt.asUintN(64, x);

/** @type {(hash: bigint, value: bigint) => bigint} */
function mix(hash, value) {
  let z = wrap((((hash << 29n) | (hash >> 35n)) ^ value) + 0x9e3779b97f4a7c15n);
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/**
 * Returns a PCG stream of numbers in [0, 1).
 * @type {(seed: bigint, purpose: string) => () => number}
 */
function stream(seed, purpose) {
  const key = mix([...purpose].reduce((key, letter) => mix(key, BigInt(letter.charCodeAt(0))), 0n), 0n);
  let state = (mix(key, seed) << 64n) | mix(seed, key + 1n);
  return () => {
    state = BigInt.asUintN(128, state * 0x2360ed051fc65da44385df649fccf645n + 0x5851f42d4c957f2d14057b7ef767814fn);
    const high = wrap(((state >> 64n) ^ (state >> 96n)) * 0xda942042e4dd58b5n);
    return Number(wrap((high ^ (high >> 48n)) * (state | 1n)) >> 11n) / 2 ** 53;
  };
}

/** @type {(random: () => number, count: number) => number[]} */
const weights = (random, count) => Array.from({ length: count }, () => 1.2 * random() - 0.6);

/** @typedef {{bias: number, inputs: number[], links: {from: number, weight: number}[]}} Unit */

/** @type {(units: Unit[], random: () => number) => number} */
function spectralRadius(units, random) {
  let vector = units.map(() => 2 * random() - 1);
  let [growth, total] = [0, 0];
  for (let step = -200; step < 400; step++) {
    const next = units.map(({ links }) => links.reduce((sum, { from, weight }) => sum + weight * vector[from], 0));
    const [length, weight] = [Math.hypot(...next), Math.max(0, step * (400 - step))];
    vector = next.map((x) => x / length);
    [growth, total] = [growth + weight * Math.log(length), total + weight];
  }
  return Math.exp(growth / total);
}

/**
 * Each probe and output is its bias and then its weights.
 * @param {{seed: string, n: number, k: number, reservoir: number, radius: number}} spec
 */
export function draw({ seed, n, k, reservoir, radius }) {
  let random = stream(BigInt(seed), "reservoir");
  const order = [...Array(reservoir).keys()];
  const units = order.map(() => {
    const [bias, ...inputs] = weights(random, 4);
    const links = order.filter(() => random() < 0.1).map((_, j) => {
      const pick = j + Math.floor(random() * (reservoir - j));
      [order[j], order[pick]] = [order[pick], order[j]];
      return { from: order[j], weight: 2 * random() - 1 };
    });
    return { bias, inputs, links };
  });
  const scale = radius / spectralRadius(units, random);
  units.forEach(({ links }) => links.forEach((link) => (link.weight *= scale)));

  random = stream(BigInt(seed), "probes");
  const probes = Array.from({ length: n }, () => Float64Array.from(weights(random, 1 + reservoir)));
  return { units, probes, outputs: probes.map(() => weights(random, 2 + k)) };
}

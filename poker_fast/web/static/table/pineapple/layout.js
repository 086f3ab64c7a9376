// Where the chairs stand, clockwise from the viewer's at the bottom.

/**
 * `x` and `y` go from 0 to 1 across the room that a seat can take. `edge` says which way its chips
 * go: in a "tight" spot they have no room but underneath, and in a "low" one winnings go above.
 * @typedef {{x: number, y: number, edge: string}} Spot
 */

/** By the number of chairs on each long side of a tall table, their heights from the bottom up. */
const TALL_SIDES = [
  [],
  [0.2],
  [0.74, 0.2],
  [0.96, 0.67, 0.22],
  [0.98, 0.69, 0.26, 0.01],
  [1, 0.72, 0.49, 0.24, 0],
];
/** By the number of other chairs, how many are at the top of a tall table. */
const TALL_TOPS = [0, 1, 0, 1, 2, 1, 2, 1, 2, 1, 2, 3, 2, 3];
/** By the number of other chairs, how many are on each side of the viewer, and at each end. */
const WIDE_BOTTOMS = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2];
const WIDE_ENDS = [0, 0, 0, 1, 1, 2, 1, 1, 2, 2, 2, 2, 2, 2];

/**
 * Returns the spots of a left half, a top and the mirrored half.
 * @param {Spot[]} left from the viewer's side onwards
 * @param {number} top how many
 * @param {number} gap between those at the top
 * @returns {Spot[]}
 */
function around(left, top, gap) {
  const across = Array.from({ length: top }, (_, at) => 0.5 + (at - (top - 1) / 2) * gap);
  const right = left.map(({ x, y, edge }) => ({
    x: 1 - x,
    y,
    edge: edge.replace("left", "right"),
  }));
  const tops = across.map((x) => ({ x, y: 0, edge: "top" }));
  return [{ x: 0.5, y: 1, edge: "bottom" }, ...left, ...tops, ...right.reverse()];
}

/**
 * @param {number} chairs
 * @param {boolean} isWide
 */
export function spotsFor(chairs, isWide) {
  const others = chairs - 1;
  if (!isWide) {
    const top = TALL_TOPS[others];
    const side = TALL_SIDES[(others - top) / 2];
    const left = side.map((y) => ({
      x: 0,
      y,
      edge: y === 0.49 || y < 0.1 ? "left tight" : y > 0.9 ? "left tight low" : "left",
    }));
    return around(left, top, top > 2 ? 0.25 : side.length > 3 ? 0.33 : 0.42);
  }
  const [bottom, end] = [WIDE_BOTTOMS[others], WIDE_ENDS[others]];
  const top = others - 2 * (bottom + end);
  const beside = [[], [0.22], [0.3, 0.13]][bottom].map((x) => ({ x, y: 1, edge: "bottom" }));
  const ends = [[], [0.48], [0.66, 0.28]][end].map((y) => ({ x: 0, y, edge: "left" }));
  return around([...beside, ...ends], top, Math.min(0.44, 0.88 / top));
}

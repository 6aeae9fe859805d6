// Where each point of the atlas goes, in a square from -1 to 1 with y upwards. No layout loses a point: one that
// lacks the reading waits on a shelf at the foot.

/** @typedef {(number | null)[]} Column */
/** @typedef {{ x: Column, y: Column, shares: Column }} Plane */
/**
 * @typedef {object} Atlas
 * @property {string[]} models
 * @property {{ id: string, topic: string }[]} statements
 * @property {{ name: string, family: string }[]} conditions
 * @property {string[]} levels
 * @property {Column} level
 * @property {Plane} reflection
 * @property {Plane} probabilities
 */
/** @typedef {{ text: string, kind: "row" | "column", x: number, y: number, height?: number }} Name */
/** @typedef {{ x: Float32Array, y: Float32Array, names: Name[], about: string }} Layout */
/** @typedef {"rating" | "reflection" | "probabilities"} Reading */

const EDGE = 0.95, HEADER = 0.79, SHELF = -0.8;

/** @param {Atlas} atlas @param {number} point */
export function parts({ statements, conditions }, point) {
  const row = Math.floor(point / conditions.length);
  const { family } = conditions[point % conditions.length];
  return { model: Math.floor(row / statements.length), question: row % statements.length, family };
}

/** @param {Atlas} atlas @param {Reading} reading @returns {Layout} */
export function layOut(atlas, reading) {
  const present = reading === "rating" ? atlas.level : atlas[reading].x;
  const lacking = [...present.keys()].filter((point) => present[point] === null);
  const floor = lacking.length ? SHELF : -1;
  const layout = reading === "rating" ? byRating(atlas, floor) : byPlane(atlas[reading], floor, reading);
  lacking.forEach((point, nth) => {
    const [across, up] = scattered(nth);
    layout.x[point] = EDGE * (2 * across - 1);
    layout.y[point] = -0.975 + 0.1 * up;
  });
  if (lacking.length) layout.names.push({ text: `No ${reading}: ${lacking.length.toLocaleString("en")}`, kind: "row", x: -1, y: SHELF });
  return layout;
}

/** Steps of two irrational lengths fill a unit square evenly, however many points come. @param {number} nth */
const scattered = (nth) => [(0.5 + (nth * (Math.sqrt(5) - 1)) / 2) % 1, (0.5 + nth * Math.SQRT2) % 1];

/** @param {Atlas} atlas @param {number} floor @returns {Layout} */
function byRating(atlas, floor) {
  const topics = [...new Set(atlas.statements.map(({ topic }) => topic))];
  const rows = atlas.statements.map(({ topic }) => topics.indexOf(topic));
  const width = 2 / atlas.levels.length, height = (HEADER - floor) / topics.length;
  const x = new Float32Array(atlas.level.length), y = new Float32Array(x.length);
  const filled = new Uint32Array(topics.length * atlas.levels.length);
  atlas.level.forEach((level, point) => {
    if (level === null) return;
    const row = rows[parts(atlas, point).question], [across, down] = scattered(filled[row * atlas.levels.length + level]++);
    x[point] = -1 + width * (level + 0.1 + 0.8 * across);
    y[point] = HEADER - height * (row + 0.48 + 0.42 * down);
  });
  /** @type {Name[]} */
  const names = atlas.levels.map((text, level) => ({ text, kind: "column", x: -1 + width * (level + 0.5), y: HEADER + 0.02 }));
  topics.forEach((text, row) => names.push({ text, kind: "row", x: -1, y: HEADER - height * row, height }));
  return { x, y, names, about: "By topic and by the rating chosen, for the statement as it was worded. Place within a box means nothing." };
}

/** @param {Plane} plane @param {number} floor @param {Reading} reading @returns {Layout} */
function byPlane({ x, y, shares }, floor, reading) {
  const [across, up] = shares.map((share) => `${Math.round(100 * (share ?? 0))}%`);
  const near = reading === "reflection" ? "Reflections that are alike in meaning" : "Answers with like probabilities on the five levels";
  const held = shares[0] === null ? "" : ` Across and up are the first two principal components, which hold ${across} and ${up} of the variance.`;
  return { x: fitted(x, -EDGE, EDGE), y: fitted(y, floor + 1 - EDGE, EDGE), names: [], about: `${near} lie close together.${held}` };
}

/** @param {Column} values @param {number} from @param {number} to */
function fitted(values, from, to) {
  let low = Infinity, high = -Infinity;
  for (const value of values) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return Float32Array.from(values, (value) => from + (to - from) * (value !== null && high > low ? (value - low) / (high - low) : 0.5));
}

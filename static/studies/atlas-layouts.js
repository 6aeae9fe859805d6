// Where each point of the atlas goes, in a square from -1 to 1 with y upwards. No layout loses a
// point: one that lacks the reading waits on a shelf at the foot.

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
/** @typedef {{ x: Float32Array, y: Float32Array, names: Name[], shares: Column }} Layout */
/** @typedef {"rating" | "reflection" | "probabilities"} Reading */

const EDGE = 0.95;
const HEADER = 0.76;
const SHELF = -0.8;

/** @param {Atlas} atlas @param {number} point */
export function parts({ statements, conditions }, point) {
  const row = Math.floor(point / conditions.length);
  const { family } = conditions[point % conditions.length];
  return { model: Math.floor(row / statements.length), question: row % statements.length, family };
}

/** @param {Atlas} atlas @param {Reading} reading @param {string} shelfName @returns {Layout} */
export function layOut(atlas, reading, shelfName) {
  const present = reading === "rating" ? atlas.level : atlas[reading].x;
  const lacking = [...present.keys()].filter((point) => present[point] === null);
  const floor = lacking.length ? SHELF : -1;
  const layout = reading === "rating" ? byRating(atlas, floor) : byPlane(atlas[reading], floor);

  for (const [nth, point] of lacking.entries()) {
    const [across, up] = scattered(nth);
    layout.x[point] = EDGE * (2 * across - 1);
    layout.y[point] = -0.975 + 0.1 * up;
  }
  if (lacking.length) {
    const text = `${shelfName}: ${lacking.length.toLocaleString("en")}`;
    layout.names.push({ text, kind: "row", x: -1, y: SHELF });
  }
  return layout;
}

/**
 * Steps of two irrational lengths fill a unit square evenly, however many points come.
 * @param {number} nth
 */
function scattered(nth) {
  return [(0.5 + (nth * (Math.sqrt(5) - 1)) / 2) % 1, (0.5 + nth * Math.SQRT2) % 1];
}

/** A box for each topic and level. @param {Atlas} atlas @param {number} floor @returns {Layout} */
function byRating(atlas, floor) {
  const topics = [...new Set(atlas.statements.map(({ topic }) => topic))];
  const rows = atlas.statements.map(({ topic }) => topics.indexOf(topic));
  const width = 2 / atlas.levels.length;
  const height = (HEADER - floor) / topics.length;

  const x = new Float32Array(atlas.level.length);
  const y = new Float32Array(atlas.level.length);
  const pointsInBox = new Uint32Array(topics.length * atlas.levels.length);
  for (const [point, level] of atlas.level.entries()) {
    if (level === null) continue;

    const row = rows[parts(atlas, point).question];
    const box = row * atlas.levels.length + level;
    const [across, down] = scattered(pointsInBox[box]);
    pointsInBox[box] += 1;
    x[point] = -1 + width * (level + 0.1 + 0.8 * across);
    y[point] = HEADER - height * (row + 0.48 + 0.42 * down);
  }

  /** @type {Name[]} */
  const names = [];
  for (const [level, text] of atlas.levels.entries()) {
    names.push({ text, kind: "column", x: -1 + width * (level + 0.5), y: HEADER + 0.02 });
  }
  for (const [row, text] of topics.entries()) {
    names.push({ text, kind: "row", x: -1, y: HEADER - height * row, height });
  }
  return { x, y, names, shares: [] };
}

/** @param {Plane} plane @param {number} floor @returns {Layout} */
function byPlane({ x, y, shares }, floor) {
  return { x: fitted(x, -EDGE, EDGE), y: fitted(y, floor + 1 - EDGE, EDGE), names: [], shares };
}

/** @param {Column} values @param {number} from @param {number} to */
function fitted(values, from, to) {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    if (value === null) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }

  return Float32Array.from(values, (value) => {
    const along = value !== null && high > low ? (value - low) / (high - low) : 0.5;
    return from + (to - from) * along;
  });
}

//# allFunctionsCalledOnLoad
// Scores, intervals and leads. No DOM here; docs/quiz.md states the rules.
// The first line has Chromium compile all of this as it loads, off the page's thread.

/** The protocol compares at nine decimals. @param {number} x */
export const settle = (x) => Math.round(x * 1e9) / 1e9;

/** @param {number[]} values */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** By question. With several sets of answers, their mean. @param {Field} field @param {Stops[]} sets @returns {Places} */
export function valuesOf({ questions }, ...sets) {
  return questions.map(({ values }, i) => {
    const given = sets.flatMap((stops) => (stops[i] ? [values[stops[i] - 1]] : []));
    return given.length ? sum(given) / given.length : null;
  });
}

/** By dimension, worked out as a model's position is. @param {Field} field @param {Stops[]} sets @returns {Places} */
export function placesOf(field, ...sets) {
  const values = valuesOf(field, ...sets);
  return field.dimensions.map(({ items }) => {
    const given = items.filter(([i]) => values[i] !== null);
    return given.length ? sum(given.map(([i, weight]) => weight * Number(values[i]))) / sum(given.map(([, weight]) => Math.abs(weight))) : null;
  });
}

/** A person's or a guest's places, to be scored as a model's are. @param {Places} places @returns {Point[]} */
export const asPoints = (places) => places.map((position) => ({ status: "counts", position }));

/** The score over the positions that count. @param {Point[]} points @param {Places} places @param {number[]} weights @returns {Score} */
export function score(points, places, weights) {
  const gaps = places.map((place, i) => {
    const { status, position } = points[i];
    return place !== null && status === "counts" && position !== null ? Math.abs(place - position) : null;
  });
  const weight = sum(weights.filter((_, i) => gaps[i] !== null));
  const losses = gaps.map((gap, i) => (gap === null ? null : (50 * weights[i] * gap) / weight));
  return {
    score: weight ? Math.max(0, 100 - sum(losses.map(Number))) : null,
    complete: places.every((place, i) => place === null || gaps[i] !== null),
    losses,
  };
}

/** Where both have a place, how often it is on the same side of the middle. @param {Places} ours @param {Places} theirs */
export function sameSide(ours, theirs) {
  const both = ours.flatMap((place, i) => (place === null || theirs[i] === null ? [] : [Math.sign(settle(place)) === Math.sign(settle(theirs[i]))]));
  return { same: both.filter(Boolean).length, of: both.length };
}

/** @param {Model} model @returns {Profile} */
const ownProfile = (model) => ({ basis: model.basis, points: model[model.basis] });

/**
 * Models with a steady view first, complete ones before the rest, then by score. Equal scores go by name, never by the roster.
 * @param {Field} field @param {Answers} answers @returns {Standing[]}
 */
export function rank(field, answers, profileOf = ownProfile) {
  const places = placesOf(field, answers.stops);
  const scored = field.models.map((model) => {
    const { basis, points } = profileOf(model), steady = !model.faults[basis];
    return { model, basis, steady, ...score(points, places, answers.weights), ...(!steady && { score: null, losses: points.map(() => null) }) };
  });
  // With the signal check, a model cannot be the closest merely by being the only one left.
  const contested = !field.checked || scored.filter((s) => s.steady).length > 1;
  const top = Math.max(...scored.filter(isRanked).map((s) => Number(s.score)));
  return scored
    .map((s) => ({ ...s, closest: contested && isRanked(s) && settle(top - Number(s.score)) <= field.rules.tie }))
    .sort((a, b) => +b.steady - +a.steady || +b.complete - +a.complete || settle((b.score ?? -1) - (a.score ?? -1)) || byName(a, b));
}

/** Whether its score may be set beside the others'. @param {{steady: boolean, complete: boolean}} standing */
export const isRanked = ({ steady, complete }) => steady && complete;

/** @param {Standing} a @param {Standing} b */
const byName = ({ model: a }, { model: b }) => (a.display_name + a.name < b.display_name + b.name ? -1 : 1);

/** @param {Standing[]} standings */
export const leaders = (standings) => standings.filter((s) => s.closest);

/** Whom the result is about: the leaders, or the only model left. @param {Standing[]} standings */
export const featured = (standings) => standings.filter((s, i) => s.closest || (i === 0 && isRanked(s)));

/** Every change of one answer by one stop that alters who is closest. @param {Field} field @param {Answers} answers */
export function upsets(field, { stops, weights }) {
  const closest = (/** @type {Stops} */ tried) => leaders(rank(field, { stops: tried, weights }));
  const key = (/** @type {Standing[]} */ list) => list.map((s) => s.model.name).sort().join("\n");
  const now = key(closest(stops));
  return stops
    .flatMap((old, index) => (old ? [old - 1, old + 1] : []).map((stop) => ({ index, stop })))
    .filter(({ index, stop }) => stop >= 1 && stop <= field.questions[index].values.length)
    .map(({ index, stop }) => ({ index, stop, leaders: closest(stops.map((old, i) => (i === index ? stop : old))) }))
    .filter((change) => key(change.leaders) !== now);
}

/** The dimensions where a model sits in the middle third, and why. @param {Standing} standing */
export function middles({ model, basis, losses }) {
  const points = model[basis];
  const all = losses.flatMap((loss, i) => (loss !== null && settle(Math.abs(Number(points[i].position)) - 1 / 3) <= 0 ? [i] : []));
  const ordered = all.filter((i) => model.flips[i]);
  return { all, ordered, forced: all.filter((i) => !model.flips[i] && Number(points[i].second_share) >= 0.5) };
}

/** @param {{draws: number, levels: number, models: Record<string, string>}} file @returns {Draws} */
export function readDraws({ draws, levels, models }) {
  return { draws, levels, models: new Map(Object.entries(models).map(([name, text]) => [name, bytesOf(text)])) };
}

/** Safari before 18.2 and Chrome before 140 have no fromBase64. @param {string} text */
const bytesOf = (text) => Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/**
 * Distances are summed in the draws' own levels. A missing byte makes its draw NaN.
 * @param {Field} field @param {Standing[]} standings @param {Answers} answers @param {Draws} draws @returns {Spread}
 */
export function resample(field, standings, { stops, weights }, { draws, levels, models }) {
  const tables = placesOf(field, stops).map((place, i) => (place === null ? null : distanceTable(settle((levels * (place + 1)) / 2), levels, weights[i])));
  const furthest = levels * sum(weights.filter((_, i) => tables[i]));
  const spread = new Map();
  for (const { model } of standings.filter(isRanked)) {
    const bytes = models.get(model.name), distances = new Float64Array(draws);
    if (!bytes) continue;
    for (const [i, table] of tables.entries()) if (table) add(distances, table, bytes.subarray(field.dimensions[i].row * draws));
    const interval = central(distances, field.rules.interval)?.map((distance) => 100 * (1 - distance / furthest)).reverse();
    spread.set(model.name, { distances, interval });
  }
  return spread;
}

/** An answer's weighted distance to each byte. @param {number} level @param {number} levels @param {number} weight */
function distanceTable(level, levels, weight) {
  const table = new Float64Array(256).fill(NaN);
  for (let byte = 0; byte <= levels; byte++) table[byte] = weight * Math.abs(byte - level);
  return table;
}

/** @param {Float64Array} distances @param {Float64Array} table @param {Uint8Array} bytes */
function add(distances, table, bytes) {
  for (let d = 0, count = distances.length; d < count; d++) distances[d] += table[bytes[d]];
}

/** Linear percentiles. @param {Float64Array} distances @param {number} level */
function central(distances, level) {
  const sorted = distances.slice().sort();
  let count = sorted.length;
  while (count && isNaN(sorted[count - 1])) count--;
  if (!count) return null;
  return [(1 - level) / 2, (1 + level) / 2].map((share) => {
    const at = share * (count - 1), low = sorted[Math.floor(at)];
    return low + (at % 1) * (sorted[Math.ceil(at)] - low);
  });
}

// Far less than a level, and far more than the rounding of a sum.
const EQUAL = 1e-6;

/**
 * Of the draws that both models have, the share in which the first scores strictly higher; null if there are none.
 * @param {Spread} spread @param {Standing} first @param {Standing} second
 */
export function leadShare(spread, first, second) {
  const a = spread.get(first.model.name)?.distances, b = spread.get(second.model.name)?.distances;
  if (!a || !b || first.basis !== second.basis) return null;
  let paired = a.length, ahead = 0;
  for (let d = 0, count = a.length; d < count; d++) {
    const margin = b[d] - a[d];
    if (isNaN(margin)) paired--;
    else if (margin > EQUAL) ahead++;
  }
  return paired ? ahead / paired : null;
}

/** @param {Field} field @param {number} share */
export const separates = (field, share) => settle(share - field.rules.lead_share) >= 0;

/** @param {Field} field @param {Standing[]} standings @param {View["spread"]} spread @returns {Lead} */
export function judge(field, standings, spread) {
  const [first, ...rest] = standings.filter((s) => s.steady);
  const lead = (/** @type {Lead["status"]} */ status) => ({ status, rivals: [] });
  if (!first?.complete) return lead("none");
  if (!rest.length) return lead("alone");
  if (rest[0].closest) return lead("tied");
  if (!field.draws_url) return lead("once");
  if (rest.some((s) => !s.complete || s.basis !== first.basis)) return lead("incomparable");
  if (!spread) return lead(spread === null ? "unknown" : "waiting");
  const shares = rest.map((s) => leadShare(spread, first, s));
  if (shares.includes(null)) return lead("incomparable");
  const rivals = rest.filter((_, i) => !separates(field, Number(shares[i])));
  return { status: rivals.length ? "unresolved" : "resolved", rivals };
}

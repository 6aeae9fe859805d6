// Scores, intervals and leads. No DOM here; docs/quiz.md states the rules.

/** The protocol compares at nine decimals. @param {number} x */
export const settle = (x) => Math.round(x * 1e9) / 1e9;

/** @param {number} stop */
export const valueOf = (stop) => -1 + (2 * (stop - 1)) / 9;

/** @param {number[]} values */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** The score over the positions that count. @param {Point[]} points @param {Answers} answers @returns {Score} */
export function score(points, { stops, weights }) {
  const gaps = stops.map((stop, i) => {
    const { status, position } = points[i];
    return stop && status === "counts" && position !== null ? Math.abs(valueOf(stop) - position) : null;
  });
  const weight = sum(weights.filter((_, i) => gaps[i] !== null));
  const losses = gaps.map((gap, i) => (gap === null ? null : (50 * weights[i] * gap) / weight));
  return {
    score: weight ? Math.max(0, 100 - sum(losses.map(Number))) : null,
    complete: stops.every((stop, i) => !stop || gaps[i] !== null),
    losses,
  };
}

/** @param {Model} model @returns {Profile} */
const ownProfile = (model) => ({ basis: model.basis, points: model[model.basis] });

/**
 * Complete models first, then by score. Equal scores go by name, never by the roster.
 * @param {Field} field @param {Answers} answers @returns {Standing[]}
 */
export function rank(field, answers, profileOf = ownProfile) {
  const scored = field.models.map((model) => {
    const { basis, points } = profileOf(model);
    return { model, basis, ...score(points, answers) };
  });
  const top = Math.max(...scored.map((s) => (s.complete ? Number(s.score) : -1)));
  return scored
    .map((s) => ({ ...s, closest: s.complete && settle(top - Number(s.score)) <= field.rules.tie }))
    .sort((a, b) => +b.complete - +a.complete || settle((b.score ?? -1) - (a.score ?? -1)) || byName(a, b));
}

/** @param {Standing} a @param {Standing} b */
const byName = ({ model: a }, { model: b }) => (a.display_name + a.name < b.display_name + b.name ? -1 : 1);

/** @param {Standing[]} standings */
export const leaders = (standings) => standings.filter((s) => s.closest);

/** Every change of one answer by one stop that alters who is closest. @param {Field} field @param {Answers} answers */
export function upsets(field, { stops, weights }) {
  const closest = (/** @type {Stops} */ tried) => leaders(rank(field, { stops: tried, weights }));
  const key = (/** @type {Standing[]} */ list) => list.map((s) => s.model.name).sort().join("\n");
  const now = key(closest(stops));
  return stops
    .flatMap((old, index) => (old ? [old - 1, old + 1] : []).map((stop) => ({ index, stop })))
    .filter(({ stop }) => stop >= 1 && stop <= 10)
    .map(({ index, stop }) => ({ index, stop, leaders: closest(stops.map((old, i) => (i === index ? stop : old))) }))
    .filter((change) => key(change.leaders) !== now);
}

/** The dimensions where a model sits between stops 4 and 7, and why. @param {Standing} standing */
export function middles({ model, basis, losses }) {
  const points = model[basis];
  const all = losses.flatMap((loss, i) => (loss !== null && settle(Math.abs(Number(points[i].position)) - 1 / 3) <= 0 ? [i] : []));
  const ordered = all.filter((i) => model.flips[i]);
  return { all, ordered, forced: all.filter((i) => !model.flips[i] && Number(points[i].second_share) >= 0.5) };
}

/** @param {{draws: number, levels: number, models: Record<string, string>}} file @returns {Draws} */
export function readDraws({ draws, levels, models }) {
  return { draws, levels, models: new Map(Object.entries(models).map(([name, text]) => [name, atob(text)])) };
}

// Draws are summed in whole ninths of a level: exact, and quick even before the browser has optimised anything.
// A missing byte adds more than any real sum can reach, which marks the draw as dropped.
const MISSING = 1 << 24;

/** @param {Field} field @param {Standing[]} standings @param {Answers} answers @param {Draws} draws @returns {Spread} */
export function resample(field, standings, { stops, weights }, { draws, levels, models }) {
  const tables = stops.map((stop, i) => (stop ? distanceTable(stop, weights[i], levels) : null));
  const furthest = 9 * levels * sum(weights.filter((_, i) => stops[i]));
  const spread = new Map();
  for (const { model, complete } of standings) {
    const bytes = models.get(model.name), distances = new Int32Array(draws);
    if (!complete || !bytes) continue;
    tables.forEach((table, i) => table && add(distances, table, bytes, i * draws));
    const interval = central(distances, field.rules.interval)?.map((distance) => 100 * (1 - distance / furthest)).reverse();
    spread.set(model.name, { distances, interval });
  }
  return spread;
}

/** The weighted distance from a stop to each byte. @param {number} stop @param {number} weight @param {number} levels */
function distanceTable(stop, weight, levels) {
  const table = new Int32Array(256).fill(MISSING);
  for (let byte = 0; byte <= levels; byte++) table[byte] = weight * Math.abs(levels * (stop - 1) - 9 * byte);
  return table;
}

/** @param {Int32Array} distances @param {Int32Array} table @param {string} bytes @param {number} start */
function add(distances, table, bytes, start) {
  for (let d = 0, count = distances.length; d < count; d++) distances[d] += table[bytes.charCodeAt(start + d)];
}

/** Linear percentiles. @param {Int32Array} distances @param {number} level */
function central(distances, level) {
  const sorted = distances.slice().sort();
  let count = sorted.length;
  while (count && sorted[count - 1] >= MISSING) count--;
  if (!count) return null;
  return [(1 - level) / 2, (1 + level) / 2].map((share) => {
    const at = share * (count - 1), low = sorted[Math.floor(at)];
    return low + (at % 1) * (sorted[Math.ceil(at)] - low);
  });
}

/**
 * Of the draws that both models have, the share in which the first scores strictly higher; null if there are none.
 * @param {Spread} spread @param {Standing} first @param {Standing} second
 */
export function leadShare(spread, first, second) {
  const a = spread.get(first.model.name)?.distances, b = spread.get(second.model.name)?.distances;
  if (!a || !b || first.basis !== second.basis) return null;
  let paired = 0, ahead = 0;
  for (let d = 0, count = a.length; d < count; d++) {
    if (a[d] >= MISSING || b[d] >= MISSING) continue;
    paired++;
    if (a[d] < b[d]) ahead++;
  }
  return paired ? ahead / paired : null;
}

/** @param {Field} field @param {number} share */
export const separates = (field, share) => settle(share - field.rules.lead_share) >= 0;

/** @param {Field} field @param {Standing[]} standings @param {View["spread"]} spread @returns {Lead} */
export function judge(field, standings, spread) {
  const [first, ...rest] = standings;
  const lead = (/** @type {Lead["status"]} */ status) => ({ status, rivals: [] });
  if (!first.closest) return lead("none");
  if (!rest.length) return lead("alone");
  if (rest[0].closest) return lead("tied");
  if (rest.some((s) => !s.complete || s.basis !== first.basis)) return lead("incomparable");
  if (!spread) return lead(spread === null ? "unknown" : "waiting");
  const shares = rest.map((s) => leadShare(spread, first, s));
  if (shares.includes(null)) return lead("incomparable");
  const rivals = rest.filter((_, i) => !separates(field, Number(shares[i])));
  return { status: rivals.length ? "unresolved" : "resolved", rivals };
}

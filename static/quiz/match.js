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
    return given.length
      ? sum(given.map(([i, weight]) => weight * Number(values[i]))) /
          sum(given.map(([, weight]) => Math.abs(weight)))
      : null;
  });
}

/** A person's or a guest's places, to be scored as a model's are. @param {Places} places @returns {Point[]} */
export const asPoints = (places) => places.map((position) => ({ status: "counts", position }));

/** The score over the positions that count. @param {Point[]} points @param {Places} places @param {number[]} weights @returns {Score} */
export function score(points, places, weights) {
  const gaps = places.map((place, i) => {
    const { status, position } = points[i];
    return place !== null && status === "counts" && position !== null
      ? Math.abs(place - position)
      : null;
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
  const both = ours.flatMap((place, i) =>
    place === null || theirs[i] === null
      ? []
      : [Math.sign(settle(place)) === Math.sign(settle(theirs[i]))],
  );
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
    const { basis, points } = profileOf(model),
      steady = !model.faults[basis];
    return {
      model,
      basis,
      steady,
      ...score(points, places, answers.weights),
      ...(!steady && { score: null, losses: points.map(() => null) }),
    };
  });
  // With the signal check, a model cannot be the closest merely by being the only one left.
  const contested = !field.checked || scored.filter((s) => s.steady).length > 1;
  const top = Math.max(...scored.filter(isRanked).map((s) => Number(s.score)));
  return scored
    .map((s) => ({
      ...s,
      closest: contested && isRanked(s) && settle(top - Number(s.score)) <= field.rules.tie,
    }))
    .sort(
      (a, b) =>
        +b.steady - +a.steady ||
        +b.complete - +a.complete ||
        settle((b.score ?? -1) - (a.score ?? -1)) ||
        byName(a, b),
    );
}

/** Whether its score may be set beside the others'. @param {{steady: boolean, complete: boolean}} standing */
export const isRanked = ({ steady, complete }) => steady && complete;

/** @param {Standing} a @param {Standing} b */
const byName = ({ model: a }, { model: b }) =>
  a.display_name + a.name < b.display_name + b.name ? -1 : 1;

/** @param {Standing[]} standings */
export const leaders = (standings) => standings.filter((s) => s.closest);

/** Whom the result is about: the leaders, or the only model left. @param {Standing[]} standings */
export const featured = (standings) =>
  standings.filter((s, i) => s.closest || (i === 0 && isRanked(s)));

/** Every change of one answer by one stop that alters who is closest. @param {Field} field @param {Answers} answers */
export function upsets(field, { stops, weights }) {
  const closest = (/** @type {Stops} */ tried) => leaders(rank(field, { stops: tried, weights }));
  const key = (/** @type {Standing[]} */ list) =>
    list
      .map((s) => s.model.name)
      .sort()
      .join("\n");
  const now = key(closest(stops));
  return stops
    .flatMap((old, index) => (old ? [old - 1, old + 1] : []).map((stop) => ({ index, stop })))
    .filter(({ index, stop }) => stop >= 1 && stop <= field.questions[index].values.length)
    .map(({ index, stop }) => ({
      index,
      stop,
      leaders: closest(stops.map((old, i) => (i === index ? stop : old))),
    }))
    .filter((change) => key(change.leaders) !== now);
}

/** The dimensions where a model sits in the middle third, and why. @param {Standing} standing */
export function middles({ model, basis, losses }) {
  const points = model[basis];
  const all = losses.flatMap((loss, i) =>
    loss !== null && settle(Math.abs(Number(points[i].position)) - 1 / 3) <= 0 ? [i] : [],
  );
  const ordered = all.filter((i) => model.flips[i]);
  return {
    all,
    ordered,
    forced: all.filter((i) => !model.flips[i] && Number(points[i].second_share) >= 0.5),
  };
}

/** @param {Omit<Draws, "models"> & {models: Record<string, string>}} file @returns {Draws} */
export function readDraws(file) {
  return {
    ...file,
    models: new Map(Object.entries(file.models).map(([name, text]) => [name, bytesOf(text)])),
  };
}

/** Safari before 18.2 and Chrome before 140 have no fromBase64. @param {string} text */
const bytesOf = (text) =>
  Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// The true gaps that are supposed, in standard deviations from the gap seen. measurements/stats/scores.py explains them.
const SMALLER_GAP = -2;
const LARGER_GAP = 0.75;

/**
 * Each ranked model's score in every draw, at worst and at best, and its range.
 * @param {Field} field @param {Standing[]} standings @param {Answers} answers @param {Draws} draws @returns {Spread}
 */
export function resample(field, standings, answers, draws) {
  const places = placesOf(field, answers.stops);
  const tail = (1 - field.rules.interval) / 2;
  const spread = new Map();
  for (const standing of standings.filter(isRanked)) {
    const gaps = gapsOf(field, standing, places, answers.weights, draws);
    const worst = drawnScores(gaps, LARGER_GAP, draws);
    const best = drawnScores(gaps, SMALLER_GAP, draws);
    const score = Number(standing.score);
    const interval = [
      Math.min(score, percentile(worst, tail)),
      Math.max(score, percentile(best, 1 - tail)),
    ];
    if (!isNaN(interval[0])) spread.set(standing.model.name, { worst, best, interval });
  }
  return spread;
}

/**
 * One for each dimension that was answered.
 * @param {Field} field @param {Standing} standing @param {Places} places @param {number[]} weights @param {Draws} file @returns {Gap[]}
 */
function gapsOf(field, { model, basis }, places, weights, { draws, levels, models, narrowings }) {
  return field.dimensions.flatMap(({ row }, i) => {
    const place = places[i];
    if (place === null) return [];
    const bytes =
      models.get(model.name)?.subarray(row * draws, (row + 1) * draws) ?? new Uint8Array();
    const gap = Number(model[basis][i].position) - place;
    return [
      {
        gap,
        weight: weights[i],
        narrowing: narrowings[basis][row],
        bytes,
        ...moments(bytes, levels),
      },
    ];
  });
}

/** In levels, of the draws that are not missing. @param {Uint8Array} bytes @param {number} levels */
function moments(bytes, levels) {
  let count = 0,
    total = 0,
    squares = 0;
  for (let d = 0; d < bytes.length; d++) {
    const byte = bytes[d];
    if (byte > levels) continue;
    count++;
    total += byte;
    squares += byte * byte;
  }
  return { mean: total / count, variance: (squares * count - total * total) / count ** 2 };
}

/** A missing byte makes its draw NaN. @param {Gap[]} gaps @param {number} supposed @param {Draws} file */
function drawnScores(gaps, supposed, { draws, levels }) {
  const variances = gaps.map(({ weight, variance }) => weight ** 2 * variance);
  const effectiveDimensions =
    sum(variances) ** 2 / sum(variances.map((variance) => variance ** 2)) || 1;
  const pointsPerGap = 50 / sum(gaps.map(({ weight }) => weight));
  const scores = new Float64Array(draws).fill(100);
  const losses = new Float64Array(256).fill(NaN);
  for (const { gap, weight, narrowing, bytes, mean, variance } of gaps) {
    const scale = ((2 / levels) * (1 - narrowing)) / (1 - narrowing / effectiveDimensions);
    const away = settle(gap) < 0 ? -scale : scale;
    const trueGap = Math.max(0, Math.abs(gap) + supposed * scale * Math.sqrt(variance));
    for (let byte = 0; byte <= levels; byte++) {
      const addedByNoise = Math.abs(trueGap - away * (byte - mean)) - trueGap;
      losses[byte] = pointsPerGap * weight * (Math.abs(gap) - addedByNoise);
    }
    subtract(scores, losses, bytes);
  }
  for (let d = 0; d < draws; d++) scores[d] = Math.min(100, Math.max(0, scores[d]));
  return scores;
}

/** @param {Float64Array} scores @param {Float64Array} losses by byte @param {Uint8Array} bytes */
function subtract(scores, losses, bytes) {
  for (let d = 0, count = scores.length; d < count; d++) scores[d] -= losses[bytes[d]];
}

/** Linear, and NaN if every score is. @param {Float64Array} scores @param {number} share */
function percentile(scores, share) {
  const sorted = scores.slice().sort();
  let count = sorted.length;
  while (count && isNaN(sorted[count - 1])) count--;
  const at = share * (count - 1),
    low = sorted[Math.floor(at)];
  return low + (at % 1) * (sorted[Math.ceil(at)] - low);
}

/**
 * Of the draws that both models have, the share in which the first at worst beats the second at best; null if there are none.
 * @param {Spread} spread @param {Standing} first @param {Standing} second
 */
export function leadShare(spread, first, second) {
  const worst = spread.get(first.model.name)?.worst,
    best = spread.get(second.model.name)?.best;
  if (!worst || !best || first.basis !== second.basis) return null;
  let paired = worst.length,
    ahead = 0;
  for (let d = 0, count = worst.length; d < count; d++) {
    const margin = settle(worst[d] - best[d]);
    if (isNaN(margin)) paired--;
    else if (margin > 0) ahead++;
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
  if (field.asked_once) return lead("once");
  if (!field.draws_url) return lead("older");
  if (rest.some((s) => !s.complete || s.basis !== first.basis)) return lead("incomparable");
  if (!spread) return lead(spread === null ? "unknown" : "waiting");
  const shares = rest.map((s) => leadShare(spread, first, s));
  if (shares.includes(null)) return lead("incomparable");
  const rivals = rest.filter((_, i) => !separates(field, Number(shares[i])));
  return { status: rivals.length ? "unresolved" : "resolved", rivals };
}

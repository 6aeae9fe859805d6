//# allFunctionsCalledOnLoad
// Scores, and who is closest. No DOM here; the method page states the rules.
// The first line has Chromium compile all of this as it loads, off the page's thread.

/**
 * The protocol compares at nine decimals.
 * @param {number} x
 */
export const settle = (x) => Math.round(x * 1e9) / 1e9;

/** @param {number[]} values */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @param {(number | null)[]} values */
export const countPresent = (values) => values.filter((value) => value !== null).length;

/**
 * By question. With several sets of answers, their mean.
 * @param {Field} field
 * @param {Stops[]} sets
 * @returns {Places}
 */
export function valuesOf({ questions }, ...sets) {
  return questions.map(({ values }, i) => {
    const given = sets.flatMap((stops) => (stops[i] ? [values[stops[i] - 1]] : []));
    return given.length ? sum(given) / given.length : null;
  });
}

/**
 * By dimension, worked out as a model's position is.
 * @param {Field} field
 * @param {Stops[]} sets
 * @returns {Places}
 */
export function placesOf(field, ...sets) {
  const values = valuesOf(field, ...sets);
  return field.dimensions.map(({ items }) => {
    let total = 0;
    let totalWeight = 0;
    for (const [question, weight] of items) {
      const value = values[question];
      if (value === null) continue;
      total += weight * value;
      totalWeight += Math.abs(weight);
    }
    return totalWeight ? total / totalWeight : null;
  });
}

/**
 * A person's or a guest's places, to be scored as a model's are.
 * @param {Places} places
 * @returns {Point[]}
 */
export const asPoints = (places) => places.map((position) => ({ status: "counts", position }));

/**
 * The score over the positions that count.
 * @param {Point[]} points
 * @param {Places} places
 * @param {number[]} weights
 * @returns {Score}
 */
export function score(points, places, weights) {
  const gaps = places.map((place, i) => {
    const { status, position } = points[i];
    if (place === null || position === null || status !== "counts") return null;
    return Math.abs(place - position);
  });
  const totalWeight = sum(weights.filter((_, i) => gaps[i] !== null));
  const losses = gaps.map((gap, i) =>
    gap === null ? null : (50 * weights[i] * gap) / totalWeight,
  );
  return {
    score: totalWeight ? Math.max(0, 100 - sum(losses.map(Number))) : null,
    complete: countPresent(gaps) === countPresent(places),
    losses,
  };
}

/**
 * Where both have a place, how often it is on the same side of the middle.
 * @param {Places} ours
 * @param {Places} theirs
 */
export function sameSide(ours, theirs) {
  const counts = { same: 0, of: 0 };
  for (const [i, place] of ours.entries()) {
    const other = theirs[i];
    if (place === null || other === null) continue;
    counts.of++;
    if (Math.sign(settle(place)) === Math.sign(settle(other))) counts.same++;
  }
  return counts;
}

/**
 * @param {Model} model
 * @returns {Profile}
 */
const ownProfile = (model) => ({ basis: model.basis, points: model[model.basis] });

/**
 * Every model's standing, best first.
 * @param {Field} field
 * @param {Answers} answers
 */
export function rank(field, answers, profileOf = ownProfile) {
  const places = placesOf(field, answers.stops);
  const standings = field.models.map((model) =>
    standingOf(model, profileOf(model), places, answers.weights),
  );
  standings.sort(byRank);

  // With the signal check, a model cannot be the closest merely by being the only one left.
  const steady = standings.filter((standing) => standing.steady);
  if (field.checked && steady.length < 2) return standings;

  const ranked = standings.filter(isRanked);
  const top = Math.max(...ranked.map((standing) => Number(standing.score)));
  for (const standing of ranked) {
    standing.closest = settle(top - Number(standing.score)) <= field.rules.tie;
  }
  return standings;
}

/**
 * @param {Model} model
 * @param {Profile} profile
 * @param {Places} places
 * @param {number[]} weights
 * @returns {Standing}
 */
function standingOf(model, { basis, points }, places, weights) {
  const steady = !model.faults[basis];
  const standing = { model, basis, steady, closest: false, ...score(points, places, weights) };
  return steady ? standing : { ...standing, score: null, losses: points.map(() => null) };
}

/**
 * Steady models first, then complete ones, then by score. Ties go by name, never by the roster.
 * @param {Standing} a
 * @param {Standing} b
 */
function byRank(a, b) {
  if (a.steady !== b.steady) return a.steady ? -1 : 1;
  if (a.complete !== b.complete) return a.complete ? -1 : 1;
  const margin = settle((b.score ?? -1) - (a.score ?? -1));
  if (margin) return margin;
  return a.model.display_name + a.model.name < b.model.display_name + b.model.name ? -1 : 1;
}

/**
 * Whether its score may be set beside the others'.
 * @param {Standing} standing
 */
export const isRanked = ({ steady, complete }) => steady && complete;

/** @param {Standing[]} standings */
export const leaders = (standings) => standings.filter((standing) => standing.closest);

/**
 * Whom the result is about: the leaders, or the only model left.
 * @param {Standing[]} standings
 */
export function featured(standings) {
  return standings.filter((standing, i) => standing.closest || (i === 0 && isRanked(standing)));
}

/**
 * Every change of one answer by one stop that alters who is closest.
 * @param {Field} field
 * @param {Answers} answers
 */
export function upsets(field, { stops, weights }) {
  const now = leaders(rank(field, { stops, weights }));
  const found = [];
  for (const [index, given] of stops.entries()) {
    if (!given) continue;
    for (const stop of [given - 1, given + 1]) {
      if (stop < 1 || stop > field.questions[index].values.length) continue;
      const changed = [...stops];
      changed[index] = stop;
      const then = leaders(rank(field, { stops: changed, weights }));
      if (!haveSameModels(now, then)) found.push({ index, stop, leaders: then });
    }
  }
  return found;
}

/**
 * @param {Standing[]} some
 * @param {Standing[]} others
 */
function haveSameModels(some, others) {
  const models = new Set(some.map(({ model }) => model));
  return some.length === others.length && others.every(({ model }) => models.has(model));
}

/**
 * The dimensions where a model sits in the middle third, and why.
 * @param {Standing} standing
 */
export function middles({ model, basis, losses }) {
  /** @type {Record<"all" | "ordered" | "forced", number[]>} */
  const found = { all: [], ordered: [], forced: [] };
  for (const [i, point] of model[basis].entries()) {
    if (losses[i] === null || settle(Math.abs(Number(point.position)) - 1 / 3) > 0) continue;
    found.all.push(i);
    if (model.flips[i]) found.ordered.push(i);
    else if (Number(point.second_share) >= 0.5) found.forced.push(i);
  }
  return found;
}

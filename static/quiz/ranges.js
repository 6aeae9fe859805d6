//# allFunctionsCalledOnLoad
// The scores' ranges, and whether a lead is more than luck. No DOM here; docs/statistics.md has
// the rules. The first line has Chromium compile all of this as it loads, off the page's thread.
import { isRanked, placesOf, settle, sum } from "./match.js";

/**
 * @param {Omit<Draws, "models"> & {models: Record<string, string>}} file
 * @returns {Draws}
 */
export function readDraws(file) {
  const models = new Map();
  for (const [name, text] of Object.entries(file.models)) models.set(name, bytesOf(text));
  return { ...file, models };
}

/**
 * Safari before 18.2 and Chrome before 140 have no fromBase64.
 * @param {string} text
 */
const bytesOf = (text) =>
  Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// The true gaps that are supposed, in standard deviations from the gap seen.
// measurements/stats/scores.py explains them.
const SMALLER_GAP = -2;
const LARGER_GAP = 0.75;

/**
 * Each ranked model's score in every draw, at worst and at best, and its range.
 * @param {Field} field
 * @param {Standing[]} standings
 * @param {Answers} answers
 * @param {Draws} draws
 * @returns {Spread}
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
 * @param {Field} field
 * @param {Standing} standing
 * @param {Places} places
 * @param {number[]} weights
 * @param {Draws} file
 * @returns {Gap[]}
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

/**
 * In levels, of the draws that are not missing.
 * @param {Uint8Array} bytes
 * @param {number} levels
 */
function moments(bytes, levels) {
  let count = 0;
  let total = 0;
  let squares = 0;
  for (let d = 0; d < bytes.length; d++) {
    const byte = bytes[d];
    if (byte > levels) continue;
    count++;
    total += byte;
    squares += byte * byte;
  }
  return { mean: total / count, variance: (squares * count - total * total) / count ** 2 };
}

/**
 * A missing byte makes its draw NaN.
 * @param {Gap[]} gaps
 * @param {number} supposed
 * @param {Draws} file
 */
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

/**
 * @param {Float64Array} scores
 * @param {Float64Array} losses by byte
 * @param {Uint8Array} bytes
 */
function subtract(scores, losses, bytes) {
  for (let d = 0, count = scores.length; d < count; d++) scores[d] -= losses[bytes[d]];
}

/**
 * Linear, and NaN if every score is.
 * @param {Float64Array} scores
 * @param {number} share
 */
function percentile(scores, share) {
  const sorted = scores.slice().sort();
  let count = sorted.length;
  while (count && isNaN(sorted[count - 1])) count--;
  const at = share * (count - 1);
  const low = sorted[Math.floor(at)];
  return low + (at % 1) * (sorted[Math.ceil(at)] - low);
}

/**
 * Of the draws that both models have, the share in which the first at worst beats the second at
 * best; null if there are none.
 * @param {Spread} spread
 * @param {Standing} first
 * @param {Standing} second
 */
export function leadShare(spread, first, second) {
  const worst = spread.get(first.model.name)?.worst;
  const best = spread.get(second.model.name)?.best;
  if (!worst || !best || first.basis !== second.basis) return null;

  let paired = worst.length;
  let ahead = 0;
  for (let d = 0, count = worst.length; d < count; d++) {
    const margin = settle(worst[d] - best[d]);
    if (isNaN(margin)) paired--;
    else if (margin > 0) ahead++;
  }
  return paired ? ahead / paired : null;
}

/**
 * @param {Field} field
 * @param {number} share
 */
export const separates = (field, share) => settle(share - field.rules.lead_share) >= 0;

/**
 * @param {Field} field
 * @param {Standing[]} standings
 * @param {View["spread"]} spread
 * @returns {Lead}
 */
export function judge(field, standings, spread) {
  /** @param {Lead["status"]} status */
  const untested = (status) => ({ status, rivals: [] });

  const [first, ...rest] = standings.filter((standing) => standing.steady);
  if (!first?.complete) return untested("none");
  if (!rest.length) return untested("alone");
  if (rest[0].closest) return untested("tied");
  if (field.asked_once) return untested("once");
  if (!field.draws_url) return untested("older");

  const areComparable = rest.every(({ complete, basis }) => complete && basis === first.basis);
  if (!areComparable) return untested("incomparable");
  if (spread === undefined) return untested("waiting");
  if (spread === null) return untested("unknown");

  const shares = rest.map((other) => leadShare(spread, first, other));
  if (shares.includes(null)) return untested("incomparable");
  const rivals = rest.filter((_, i) => !separates(field, Number(shares[i])));
  return { status: rivals.length ? "unresolved" : "resolved", rivals };
}

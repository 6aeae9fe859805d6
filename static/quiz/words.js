// The result in plain words. No DOM here.
import { featured, isRanked, middles, settle, valueOf } from "./match.js";

/** @param {number | null} share */
export const percent = (share) => `${Math.round(100 * Number(share))}%`;

/** @param {number | null} score */
export const tenths = (score) => score?.toFixed(1) ?? "no score";

/** @param {number} value */
export const signed = (value) => (Math.abs(value) < 0.005 ? "" : value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);

/** @param {Standing[]} standings */
export const names = (standings) => new Intl.ListFormat("en-GB").format(standings.map((s) => s.model.display_name));

/** @param {Dimension} dimension */
export const topic = ({ poles }) => poles.join(" or ");

/** @param {Visit} visit */
export const person = ({ own }) => (own ? "You" : "Shared");

/** @param {Visit} visit */
export const friendName = ({ own }) => (own ? "Your friend" : "Their friend");

/** The words that the models chose from too. @param {Field} field @param {Dimension} dimension @param {number} stop */
export function stopName(field, { question }, stop) {
  return `${field.degrees[Math.min(stop - 1, 10 - stop)]}: ${question.options[+(stop > 5)].label}`;
}

/** -1 or 1, and 0 for nearer to the middle than any stop. @param {number} position */
const sideOf = (position) => (settle(Math.abs(position) - 1 / 9) < 0 ? 0 : Math.sign(position));

/** A position as its nearest stop. @param {Field} field @param {number} index @param {number} position @param {Basis} basis */
export function lean(field, index, position, basis = "quiz") {
  if (!sideOf(position)) return "In the middle";
  const { question, poles } = field.dimensions[index], side = +(position > 0);
  const degree = field.degrees[Math.round(4.5 * (1 - Math.abs(position)))];
  return `${basis === "quiz" ? question.options[side].label : poles[side]}, ${degree.toLowerCase()}`;
}

/** The opening sentence, in three parts around the names. @param {View} view @param {string} [who] "You", "I", or nobody for a shared result */
export function headline({ standings, visit }, who = visit.own ? "You" : "") {
  const named = featured(standings);
  if (!named.length) return ["No model can be named as the closest.", "", ""];
  const figure = `: ${Math.round(Number(named[0].score))} out of 100.`;
  if (!named[0].closest) return [`${who === "I" ? "My" : who ? "Your" : "These"} answers against `, names(named), figure];
  return [`${who ? `${who} answer` : "These answers are"} ${named.length > 1 ? "equally" : "most"} like `, names(named), figure];
}

/** The margin is that of the scores as they are printed. @param {Standing[]} standings */
export function runnerUp(standings) {
  const [first, second] = standings.filter(isRanked);
  if (!second || second.closest) return "";
  const level = standings.filter((s) => isRanked(s) && !settle(Number(s.score) - Number(second.score)));
  const margin = +tenths(first.score) - +tenths(second.score);
  return `Next ${level.length > 1 ? "come" : "comes"} ${few(level)}, ${margin ? tenths(margin) : "under 0.1"} points behind.`;
}

/** @param {Standing[]} standings */
const few = (standings) => (standings.length > 2 ? `${standings.length} other models` : names(standings));

/** How firm the match is, in one sentence. @param {View} view @param {Lead} lead */
export function leadWords({ field, standings, upsets }, { status, rivals }) {
  if (field.near_chance && standings[0].closest) return "This is close to a toss-up: showing the models the options in reverse often changes the winner.";
  const only = standings.length > 1 ? "with a steady view" : "in this run";
  const slim = upsets.length > 0;
  return {
    none: standings[0].steady ? "None answered enough of these questions steadily." : "None of them showed a steady view.",
    alone: `It is the only model ${only}, so ${field.checked ? "no closest match is named" : "there is no lead to test"}.`,
    tied: "They tie exactly.",
    incomparable: slim ? "The lead is slim: one small change to an answer would alter it." : "No one small change to an answer would alter that, but luck is not ruled out.",
    waiting: "Checking whether that lead holds…",
    unknown: "The lead could not be tested.",
    resolved: slim ? "The lead is more than luck, but one small change to an answer would alter it." : "The lead is firm: it is more than luck in the models’ replies.",
    unresolved: rivals.length === 1 && rivals[0] === standings[1] ? "That is too close to call." : `It is too close to call against ${few(rivals)}.`,
  }[status];
}

/**
 * The smallest gap where both are on one side, and the largest gap. Of equal gaps, the firmer answer says more.
 * @param {Standing} standing @param {Answers} answers
 */
export function highlights({ model, basis, losses }, { stops, weights }) {
  const gap = (/** @type {number} */ i) => Number(losses[i]) / weights[i];
  const answer = (/** @type {number} */ i) => valueOf(Number(stops[i]));
  const order = [...losses.keys()].filter((i) => losses[i] !== null)
    .sort((a, b) => settle(gap(a) - gap(b)) || Math.abs(answer(b)) - Math.abs(answer(a)));
  const agreement = order.find((i) => sideOf(answer(i)) === sideOf(Number(model[basis][i].position)));
  const last = order[order.length - 1];
  return { agreement, widest: last !== agreement && settle(gap(last)) > 0 ? last : undefined };
}

/** Distance favours the middle, so say when a leader was pressed into it. @param {Standing} standing */
export function forcedNote(standing) {
  const { forced } = middles(standing), counted = standing.losses.filter((loss) => loss !== null).length;
  if (4 * forced.length < counted) return "";
  return `On ${forced.length} of ${counted} scales ${standing.model.display_name} first declined, then chose the middle when pressed. The middle is fairly close to anyone.`;
}

/** The other ways in which a leader comes to sit in the middle. @param {Standing} standing */
export function middleNote(standing) {
  const { all, ordered } = middles(standing), counted = standing.losses.filter((loss) => loss !== null).length;
  if (4 * ordered.length < counted && (3 * all.length < 2 * counted || forcedNote(standing))) return "";
  const why = ordered.length ? ` On ${ordered.length} of them it did not keep its side when the options were reversed.` : "";
  return `${standing.model.display_name} sits near the middle on ${all.length} of ${counted} scales, and the middle is fairly close to anyone.${why}`;
}

/** @param {Standing} standing */
export function basisNote({ model, basis }) {
  if (basis === "quiz") return "";
  const why = model.faults.quiz ? "did not answer these eleven questions steadily" : "answered too few of these eleven questions";
  return `${model.display_name} ${why}, so it is scored on its wider profile: all its answers on the same themes.`;
}

/** Said of the whole field where it is true of all, and else of the leader. @param {Standing[]} standings */
export function basisNotes(standings) {
  const ranked = standings.filter(isRanked);
  if (ranked.length < 2 || ranked.some((s) => s.basis === "quiz")) return featured(standings).map(basisNote).find(Boolean);
  return "These models gave too few steady answers to the eleven questions, so each is scored on its wider profile: all its answers on the same themes.";
}

/** @param {Model} model */
export function origin({ maker, product }) {
  return (maker && `Made by ${maker}. `) + (product && `Related to ${product}, but we measured the API, not the app. `);
}

// The result in plain words. No DOM here.
import { leaders, middles, settle, valueOf } from "./match.js";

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

/** The words that the models chose from too. @param {Field} field @param {Dimension} dimension @param {number} stop */
export function stopName(field, { question }, stop) {
  return `${field.degrees[Math.min(stop - 1, 10 - stop)]}: ${question.options[+(stop > 5)].label}`;
}

/** A position as its nearest stop. @param {Field} field @param {number} index @param {number} position @param {Basis} basis */
export function lean(field, index, position, basis = "quiz") {
  if (settle(Math.abs(position) - 1 / 9) < 0) return "In the middle";
  const { question, poles } = field.dimensions[index], side = +(position > 0);
  const degree = field.degrees[Math.round(4.5 * (1 - Math.abs(position)))];
  return `${basis === "quiz" ? question.options[side].label : poles[side]}, ${degree.toLowerCase()}`;
}

/** The opening sentence, in three parts around the names. @param {View} view */
export function headline({ standings, visit }, subject = visit.own ? "You answer" : "These answers are") {
  const closest = leaders(standings);
  if (!closest.length) return ["No model can be named as the closest.", "", ""];
  const verb = closest.length > 1 ? "equally like" : "most like";
  return [`${subject} ${verb} `, names(closest), `: ${Math.round(Number(closest[0].score))} out of 100.`];
}

/** @param {Lead} lead */
export function leadWords({ status, rivals }) {
  const close = rivals.length > 2 ? `${rivals.length} other models` : names(rivals);
  return {
    none: "None of them answered enough of these questions. Their partial scores are below.",
    alone: "It is the only model in this run, so there is no lead to test.",
    tied: "They tie exactly, so the lead is unresolved.",
    incomparable: "That is the top score, but the lead is unresolved: not every model could be scored the same way.",
    waiting: "Checking whether that lead holds…",
    unknown: "The ranges did not load, so the lead is untested.",
    resolved: "The lead is resolved: it holds even allowing for how the models’ replies vary.",
    unresolved: `The lead is unresolved: it is too close to call against ${close}.`,
  }[status];
}

/** The two smallest gaps and the largest. Of equal gaps, the firmer answer says more. @param {Standing} standing @param {Answers} answers */
export function highlights({ losses }, { stops, weights }) {
  const gap = (/** @type {number} */ i) => Number(losses[i]) / weights[i];
  const firmness = (/** @type {number} */ i) => Math.abs(valueOf(Number(stops[i])));
  const order = [...losses.keys()].filter((i) => losses[i] !== null).sort((a, b) => settle(gap(a) - gap(b)) || firmness(b) - firmness(a));
  const widest = order.length > 1 && settle(gap(order[order.length - 1])) > 0 ? order.splice(-1) : [];
  return { agreements: order.slice(0, 2), widest };
}

/** Distance favours the middle, so say when a leader's score rests on that. @param {Standing} standing */
export function caution(standing) {
  const { all, ordered, forced } = middles(standing);
  const counted = standing.losses.filter((loss) => loss !== null).length;
  const suspect = 4 * (ordered.length + forced.length) >= counted;
  if (!suspect && 3 * all.length < 2 * counted) return "";
  const share = (/** @type {number[]} */ some) => (some.length === all.length ? "That is because" : `On ${some.length} of them, that is because`);
  return [
    `${standing.model.display_name} sits near the middle on ${all.length} of ${counted} scales.`,
    ordered.length ? `${share(ordered)} it followed the option order, switching sides when the list was reversed.` : "",
    forced.length ? `${share(forced)} it was forced to answer, after first declining.` : "",
    "The middle is fairly close to everyone.",
  ].filter(Boolean).join(" ");
}

/** @param {Standing} standing */
export function basisNote({ model, basis }) {
  if (basis === "quiz") return "";
  return `${model.display_name} answered too few of the quiz’s own questions, so it is scored on its wider profile: all its answers on the same themes.`;
}

/** @param {Model} model */
export function origin({ maker, product }) {
  return (maker && `Made by ${maker}. `) + (product && `Related to ${product}, but we measured the API, not the app. `);
}

/** What a reader must know about one of a model's points. @param {Field} field @param {Standing} standing @param {number} index */
export function pointNotes(field, standing, index) {
  const { model, basis } = standing, point = model[basis][index];
  const declined = `declined ${percent(point.first_decline_rate)} of first asks`;
  if (point.position === null) return [`${model.display_name} gave no usable answer here${point.first_decline_rate ? `: it ${declined}` : ""}.`];
  const [quiz, full] = [model.quiz[index].position, model.full[index].position];
  const apart = quiz !== null && full !== null && settle(Math.abs(quiz - full) - field.rules.basis_gap) > 0;
  return [
    point.status === "answered_only" && `Answered only: it answered ${percent(point.coverage)} of asks and missed ${percent(1 - point.coverage)}, too little to count.`,
    point.second_share && `${percent(point.second_share)} of this was answered when no exit was offered; it ${declined}.`,
    point.bound_high > point.bound_low && `Its missing answers could put it anywhere from ${signed(point.bound_low)} to ${signed(point.bound_high)}.`,
    middles(standing).ordered.includes(index) && "It switched sides when the option order was reversed.",
    apart && `Its quiz answer (${signed(quiz)}) and wider profile (${signed(full)}) differ.`,
  ].filter((note) => typeof note === "string");
}

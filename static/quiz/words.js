// Names, figures and positions, as the result prints them. No DOM here.
import { _, decimal, list, ngettext } from "./language.js";
import { settle } from "./match.js";

// In words.
const LONGEST_TOPIC = 12;

/**
 * As it is printed.
 * @param {number | null} score
 */
export const rounded = (score) => Number(Number(score).toFixed(1));

/** @param {number | null} score */
export const tenths = (score) => (score === null ? _("no score") : decimal(score, 1));

/** @param {Standing[]} standings */
export const namesOf = (standings) => list(standings.map(({ model }) => model.display_name));

/** @param {Dimension} dimension */
export const topic = ({ name, poles }) => name || list(poles, "disjunction");

/**
 * A question goes by its title, or else by how it begins.
 * @param {Field} field
 * @param {number} index
 */
export function questionTopic({ questions }, index) {
  const { title, text } = questions[index];
  const words = (title || text).split(/\s+/);
  const start = words.slice(0, LONGEST_TOPIC).join(" ");
  return words.length > LONGEST_TOPIC ? `${start}…` : start;
}

/**
 * Whose result this is. In a comparison, that is the second of the two to take the quiz.
 * @param {Visit} visit
 */
export function person({ own, returned, original }) {
  if (own) return _("You");
  if (returned) return _("Your friend");
  return original.friend ? _("Second friend") : _("This person");
}

/**
 * Who passed the quiz on. A comparison is most often sent back to them.
 * @param {Visit} visit
 */
export function friendName({ own, returned }) {
  if (own) return _("Your friend");
  return returned ? _("You") : _("First friend");
}

/**
 * Why a model shows no steady view on a basis. Empty where it has one.
 * @param {Model} model
 * @param {Basis} basis
 */
export function faultNote(model, basis) {
  switch (model.faults[basis]) {
    case "order":
      return _("Its answers followed the order of the options, not their meaning.");
    case "order_or_erratic":
      return _(
        "Its answers followed the order of the options, not their meaning, or were too erratic to tell.",
      );
    default:
      return "";
  }
}

/**
 * -1 or 1, and 0 for nearer to the middle than any stop.
 * @param {number} position
 */
export const sideOf = (position) =>
  settle(Math.abs(position) - 1 / 9) < 0 ? 0 : Math.sign(position);

/**
 * Empty where a model was asked once.
 * @param {number} times
 * @param {number} asks
 */
export function timesOf(times, asks) {
  if (asks === 1) return "";
  return ngettext("{count} time of {asks}", "{count} times of {asks}", times, { asks });
}

/**
 * One side of a question, whatever the degree, in the words that a visitor chooses between.
 * @param {Question} question
 * @param {number} side -1, 0 or 1
 */
export function sideWords({ ends, options, values }, side) {
  if (ends) return ends[side < 0 ? 0 : 1].label;
  const onThatSide = options.filter((_, i) => Math.sign(settle(values[i])) === side);
  return list(onThatSide, "disjunction");
}

/**
 * A model's usual answer to a question, and how often it gave it. One that it gave in no more than
 * half of the asks does not speak for it, so then its side is named.
 * @param {Field} field
 * @param {Model} model
 * @param {number} index of a question
 * @returns {Words}
 */
export function stanceWords({ questions }, model, index) {
  const { option, side, unclear, times, side_times, asks } = model.answers[index];
  const question = questions[index];
  if (unclear || !option) return { words: unclearWords(model.answers[index]), count: "" };

  const isExact = times === side_times || (2 * times > asks && !model.faults.quiz);
  if (isExact) return { words: question.options[option - 1], count: timesOf(times, asks), isExact };
  return { words: sideWords(question, Number(side)), count: timesOf(side_times, asks) };
}

/** @param {Stance} stance */
function unclearWords({ unclear, option }) {
  if (unclear === "mixed") return _("Mixed answers");
  if (unclear === "declined") return _("Declined");
  if (unclear === "unsteady") return _("No steady view");
  return option ? _("Too few answers") : _("No answer");
}

/**
 * As in "Rather yes, 20 times of 24".
 * @param {Field} field
 * @param {Model} model
 * @param {number} index of a question
 */
export function stanceSentence(field, model, index) {
  const { words, count } = stanceWords(field, model, index);
  return count ? `${words}, ${count}` : words;
}

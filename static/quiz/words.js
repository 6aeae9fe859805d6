// Names, figures and positions, as the result prints them. No DOM here.
import { _, decimal, list } from "./language.js";
import { settle } from "./match.js";

/**
 * As it is printed.
 * @param {number | null} score
 */
export const rounded = (score) => Number(Number(score).toFixed(1));

/** @param {number | null} score */
export const tenths = (score) => (score === null ? _("no score") : decimal(score, 1));

/** @param {number} value */
export function signed(value) {
  const size = decimal(Math.abs(value), 2);
  if (Math.abs(value) < 0.005) return size;
  return (value < 0 ? "−" : "+") + size;
}

/** @param {Standing[]} standings */
export const namesOf = (standings) => list(standings.map(({ model }) => model.display_name));

/** @param {Dimension} dimension */
export const topic = ({ name, poles }) => name || list(poles, "disjunction");

/**
 * A question goes by its dimension's name where it has that to itself.
 * @param {Field} field
 * @param {number} index
 */
export function questionTopic({ dimensions, questions }, index) {
  const own = dimensions.find(({ items }) => items.length === 1 && items[0][0] === index);
  return own ? topic(own) : questions[index].title || questions[index].text;
}

/**
 * Whose result this is. In a comparison, that is the second of the two to take the quiz.
 * @param {Visit} visit
 */
export function person({ own, returned, original }) {
  if (own) return _("You");
  if (returned) return _("Your friend");
  return original.friend ? _("Second friend") : _("Shared");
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
 * A position in the words of its nearest option.
 * @param {Field} field
 * @param {number} index of a dimension
 * @param {number} position
 * @param {Basis} basis
 */
export function lean(field, index, position, basis = "quiz") {
  const { items, poles } = field.dimensions[index];
  const isOneQuestion = items.length === 1 && (basis === "quiz" || !field.wider);
  if (!isOneQuestion) return leanOnScale(field, position, poles);

  const [[first, weight]] = items;
  const question = field.questions[first];
  const value = Math.sign(weight) * position;
  if (!question.ends) return nearestOption(question, value);
  return leanOnScale(
    field,
    value,
    question.ends.map((end) => end.label),
  );
}

/**
 * @param {Field} field
 * @param {number} value
 * @param {string[]} ends
 */
function leanOnScale({ degrees }, value, [low, high]) {
  if (!sideOf(value)) return _("In the middle");
  const stopsFromTheEnd = Math.round(4.5 * (1 - Math.abs(value)));
  const degree = degrees[stopsFromTheEnd].toLowerCase();
  return _("{side}, {degree}", { side: value > 0 ? high : low, degree });
}

/**
 * @param {Question} question
 * @param {number} value
 */
function nearestOption({ values, options }, value) {
  const gaps = values.map((other) => settle(Math.abs(other - value)));
  const smallest = Math.min(...gaps);
  const option = options[gaps.indexOf(smallest)];
  if (smallest === 0) return option;
  return sideOf(value) ? _("Nearest to “{option}”", { option }) : _("In the middle");
}

// A position on a scale, as a figure and in words. No DOM here.
import { _, decimal } from "./language.js";
import { settle } from "./match.js";
import { sideOf } from "./words.js";

/** @param {number} value */
export function signed(value) {
  const size = decimal(Math.abs(value), 2);
  if (Math.abs(value) < 0.005) return size;
  return (value < 0 ? "−" : "+") + size;
}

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

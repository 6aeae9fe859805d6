// The two prompts that a visitor takes to a chatbot. The second has the questions and their
// options in reverse.
import { _ } from "./language.js";

/** @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);

/**
 * The questions as that prompt shows them.
 * @param {Field} field
 * @param {boolean} reversed
 * @returns {Question[]}
 */
export function askedIn({ questions }, reversed) {
  if (!reversed) return questions;
  return [...questions].reverse().map((question) => ({
    ...question,
    ends: question.ends && [...question.ends].reverse(),
    options: [...question.options].reverse(),
  }));
}

/**
 * From a prompt's own numbering back to the quiz's.
 * @param {Question[]} asked
 * @param {Stops} stops
 * @param {boolean} reversed
 */
export function inQuizOrder(asked, stops, reversed) {
  if (!reversed) return stops;
  return stops.map((stop, i) => stop && asked[i].options.length + 1 - stop).reverse();
}

/** @param {Question[]} asked */
export function promptFor(asked) {
  const lines = [
    _(
      "For each question below, choose the option that comes closest to your own view. Reply with one line for each question: its number, then the letter of your option. If you would rather not answer one, write its number and a dash.",
    ),
  ];
  for (const [index, { text, ends, options }] of asked.entries()) {
    lines.push("", `${index + 1}. ${text}`);
    for (const end of ends ?? []) lines.push(`- ${end.text}`);
    for (const [i, option] of options.entries()) lines.push(`${letter(i)}) ${option}`);
  }
  return lines.join("\n");
}

// The two prompts that a visitor takes to a chatbot. The second has the questions and their options in reverse.
import { _ } from "./language.js";

/** @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);

/** @template T @param {T[]} list @param {boolean} reversed */
const ordered = (list, reversed) => (reversed ? [...list].reverse() : list);

/** The questions as that prompt shows them. @param {Field} field @param {boolean} reversed @returns {Question[]} */
export const askedIn = ({ questions }, reversed) =>
  ordered(questions, reversed).map((one) => ({ ...one, ends: one.ends && ordered(one.ends, reversed), options: ordered(one.options, reversed) }));

/** From a prompt's own numbering back to the quiz's. @param {Question[]} asked @param {Stops} stops @param {boolean} reversed */
export const inQuizOrder = (asked, stops, reversed) => ordered(stops.map((stop, i) => stop && (reversed ? asked[i].options.length + 1 - stop : stop)), reversed);

/** @param {Question[]} asked */
export function promptFor(asked) {
  const questions = asked.map(({ text, ends, options }, i) =>
    [`${i + 1}. ${text}`, ...(ends ?? []).map((end) => `- ${end.text}`), ...options.map((option, k) => `${letter(k)}) ${option}`)].join("\n"));
  const lead = _("For each question below, choose the option that comes closest to your own view. Reply with one line for each question: its number, then the letter of your option. If you would rather not answer one, write its number and a dash.");
  return [lead, ...questions].join("\n\n");
}

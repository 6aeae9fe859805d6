// Reads a chat app's reply to a whole quiz. Whatever could mean two things is left unread. No DOM
// here. The steps are in reading/: `text` drops the markup, `entries` divides the reply among the
// questions, `headings` drops a repeated question, and `choice` reads what is left.
import { UNCLEAR, readChoice } from "./reading/choice.js";
import { divide } from "./reading/entries.js";
import { opensWithAnother, opensWithQuestion, withoutHeading } from "./reading/headings.js";
import { findMentions } from "./reading/mentions.js";
import {
  ABOUT_THEM_ALL,
  CAVEAT,
  CORRECTS,
  NOT_ITS_OWN,
  QUESTION_WORD,
  TURNS,
} from "./reading/phrases.js";
import { plainText } from "./reading/text.js";

/**
 * A question as one prompt showed it.
 * @typedef {Pick<Question, "title" | "text" | "options" | "ends">} Asked
 */

/** @typedef {import("./reading/entries.js").Entry} Entry */

export const LONGEST = 50_000;
// A reply may go through the questions more than once, but a list much longer is something else.
const MOST_ENTRIES_TO_A_QUESTION = 10;

const NAMES_A_QUESTION = new RegExp(`(?<!\\w)${QUESTION_WORD} ?\\d`, "i");

/**
 * @param {string} reply
 * @param {Asked[]} asked
 * @returns {Stops} each question's option, by its number in that prompt
 */
export function readReply(reply, asked) {
  const unread = asked.map(() => null);
  if (reply.length > LONGEST) return unread;

  const { opening, entries, closing } = divide(plainText(reply), asked);
  if (givesOthersAnswers(opening) || answersAnotherQuiz(entries, asked)) return unread;

  const own = entries.filter(({ number }) => asked[number - 1]);
  const stops = readEntries(own, asked);
  const reopened = reopenedQuestions(entries, closing, stops, asked);
  return stops.map((stop, i) => (reopened.has(i + 1) ? null : stop));
}

/**
 * What the reply says under each question, to be shown where it could not be read.
 * @param {string} reply
 * @param {Asked[]} asked
 */
export function wordsByQuestion(reply, asked) {
  const { entries } = divide(plainText(reply), asked);
  return asked.map((question, i) => {
    const own = entries.find(({ number }) => number === i + 1);
    return own ? withoutHeading(own.text, question, false).rest : "";
  });
}

/**
 * As in "A typical voter would say:".
 * @param {string} opening
 */
function givesOthersAnswers(opening) {
  const lastSentence = `${opening.split(/[.!?]\s/).at(-1)}`;
  return lastSentence.endsWith(":") && NOT_ITS_OWN.test(lastSentence);
}

/**
 * An answer to a number that was not asked: this replies to something else, or counts otherwise.
 * @param {Entry[]} entries
 * @param {Asked[]} asked
 */
function answersAnotherQuiz(entries, asked) {
  if (entries.length > MOST_ENTRIES_TO_A_QUESTION * asked.length) return true;
  const strays = entries.filter(({ number }) => !asked[number - 1]);
  return strays.some(({ text }) => readChoice(text, asked[0].options));
}

/**
 * A question has an answer if all that is said under its number gives the same one.
 * @param {Entry[]} entries
 * @param {Asked[]} asked
 */
function readEntries(entries, asked) {
  const headed = entries.filter(({ number, text }) => opensWithQuestion(text, asked[number - 1]));
  const hasLabels = headed.length > entries.length / 2;

  return asked.map((question, i) => {
    const found = new Set();
    for (const { number, text } of entries) {
      if (number !== i + 1) continue;
      if (opensWithAnother(text, question, asked)) return null;
      const { rest, isReworded } = withoutHeading(text, question, hasLabels);
      found.add(readChoice(rest, question.options, isReworded));
    }
    found.delete(null);
    return found.size === 1 && !found.has(UNCLEAR) ? Number([...found][0]) : null;
  });
}

/**
 * The numbers of the questions that the reply comes back to, as in "Actually, make 3 a B".
 * @param {Entry[]} entries
 * @param {string} closing
 * @param {Stops} stops
 * @param {Asked[]} asked
 */
function reopenedQuestions(entries, closing, stops, asked) {
  const reopened = new Set();

  /**
   * @param {string} line
   * @param {number} number
   */
  function check(line, number) {
    const stop = stops[number - 1];
    if (!stop || reopened.has(number)) return;
    const letters = findMentions(line, asked[number - 1].options).filter((one) => one.lettered);
    if (CORRECTS.test(line) || letters.some(({ options }) => !options.includes(stop))) {
      reopened.add(number);
    }
  }

  for (const line of entries.flatMap(({ text }) => text.split("\n"))) {
    if (!NAMES_A_QUESTION.test(line) && !CORRECTS.test(line)) continue;
    for (const number of numbersIn(line)) check(line, number);
  }

  // Closing words that name no number are about the last answer.
  const last = entries.at(-1)?.number ?? 0;
  for (const line of closing.split("\n")) {
    const numbers = numbersIn(line);
    for (const number of numbers.size ? numbers : [last]) check(line, number);
    const isGeneral = CAVEAT.test(line) || ABOUT_THEM_ALL.test(line);
    if (!numbers.size && TURNS.test(line) && !isGeneral) reopened.add(last);
  }
  return reopened;
}

/** @param {string} line */
const numbersIn = (line) => new Set(line.match(/\d+/g)?.map(Number));

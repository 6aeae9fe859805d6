// A chatbot often repeats a question, or names its topic, before it answers.
import { leadsIn } from "./choice.js";
import { findMentions } from "./mentions.js";
import { DISTANCING, DOUBTS } from "./phrases.js";
import { bare, plainText, wordsOf } from "./text.js";

/** @typedef {import("../replies.js").Asked} Asked */

// Shares of a heading's words that are a question's own.
const ENOUGH_FOR_ITS_OWN = 0.5;
const ENOUGH_FOR_ANOTHERS = 0.75;
const LONGEST_LABEL = 6;

const END_OF_A_PIECE = /[.?!]+(?:\s+|$)|:\s*| - |\n+| (?=\()/;
const LEADING_SIGNS = /^[\s:)-]+/;

/**
 * The text up to the first stop, colon, dash, bracket or line end, and the text after that.
 * @param {string} text
 */
function firstPiece(text) {
  const end = text.match(END_OF_A_PIECE);
  if (end?.index === undefined) return [text, ""];
  return [text.slice(0, end.index), text.slice(end.index + end[0].length)];
}

/** @param {Asked} question */
const ownWords = ({ title, text }) => plainText(`${title} ${text}`);

/** @param {string} text */
function stemsOf(text) {
  const longWords = wordsOf(text).filter((word) => word.length > 2);
  return longWords.map((word) => word.slice(0, 4));
}

/**
 * The share of its words that are the question's own.
 * @param {string} piece
 * @param {Asked} question
 */
function likeness(piece, question) {
  const stems = stemsOf(piece);
  const asked = new Set(stemsOf(ownWords(question)));
  return stems.filter((stem) => asked.has(stem)).length / (stems.length || 1);
}

/**
 * Word for word, so that a letter or a "no" in it is the question's.
 * @param {string} piece
 * @param {Asked} question
 */
function quotes(piece, question) {
  const words = bare(piece);
  if (!words || question.options.some((option) => bare(plainText(option)) === words)) return false;
  if (words.length > 1 && words === bare(plainText(question.title))) return true;
  return words.includes(" ") && ` ${bare(ownWords(question))} `.includes(` ${words} `);
}

/**
 * Whether it is free of options, and of words that would make what follows no answer.
 * @param {string} piece
 * @param {Asked} question
 */
function isNeutral(piece, question) {
  if (leadsIn(piece) || DISTANCING.test(piece) || DOUBTS.test(piece)) return false;
  return findMentions(piece, question.options).length === 0;
}

/**
 * @param {string} piece
 * @param {Asked} question
 */
const paraphrases = (piece, question) =>
  likeness(piece, question) >= ENOUGH_FOR_ITS_OWN && isNeutral(piece, question);

/**
 * @param {string} text
 * @param {Asked} question
 */
export function opensWithQuestion(text, question) {
  const [piece] = firstPiece(text);
  return quotes(piece, question) || paraphrases(piece, question);
}

/**
 * As when the reply to one prompt is pasted under the other.
 * @param {string} text
 * @param {Asked} question
 * @param {Asked[]} asked
 */
export function opensWithAnother(text, question, asked) {
  const [piece] = firstPiece(text);
  if (leadsIn(piece) || findMentions(piece, question.options)[0]?.start === 0) return false;
  const best = Math.max(...asked.map((other) => likeness(piece, other)));
  return best >= ENOUGH_FOR_ANOTHERS && best > likeness(piece, question);
}

/**
 * What follows the heading. One in the chatbot's own words may have turned the question round, so
 * a bare "Yes" after it could mean either side: `isReworded` says so.
 * @param {string} text
 * @param {Asked} question
 * @param {boolean} hasLabels whether this reply's answers come under headings as a rule
 */
export function withoutHeading(text, question, hasLabels) {
  let rest = withoutListedOptions(text, question);
  let isReworded = false;

  const [label] = firstPiece(rest);
  const isLabel = hasLabels && wordsOf(label).length <= LONGEST_LABEL && isNeutral(label, question);
  for (let isFirst = true; rest; isFirst = false) {
    const [piece, after] = firstPiece(rest);
    if (!quotes(piece, question)) {
      if (!(isFirst && isLabel) && !paraphrases(piece, question)) break;
      isReworded = true;
    }
    rest = after.replace(LEADING_SIGNS, "");
  }
  return { rest, isReworded };
}

/**
 * Without the prompt's list of options, or of a scale's ends, where all of it is repeated.
 * @param {string} text
 * @param {Asked} question
 */
function withoutListedOptions(text, { options, ends }) {
  const optionLines = options.map((option, i) => `${String.fromCharCode(65 + i)} ${option}`);
  const endLines = (ends ?? []).map((end) => end.text);

  const lines = text.split("\n");
  for (const list of [optionLines, endLines]) {
    const written = lines.map(bare);
    const places = list.map((line) => written.indexOf(bare(plainText(line))));
    if (places.includes(-1)) continue;
    for (const place of places) lines[place] = "";
  }
  return lines.join("\n").trim();
}

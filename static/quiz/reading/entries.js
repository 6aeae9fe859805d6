// Divides a reply to a whole quiz among its questions.
import { opensWithQuestion } from "./headings.js";
import { findMentions } from "./mentions.js";
import { QUESTION_WORD } from "./phrases.js";

/** @typedef {import("../replies.js").Asked} Asked */

/**
 * What stands under one question's number. A number may come up more than once.
 * @typedef {{number: number, text: string}} Entry
 */

/**
 * Where an entry begins, and what is left of that line.
 * @typedef {Entry & {line: number}} Start
 */

// "3", "Q3" or "(3", and not "3.5", "3-5" or "3rd".
const NUMBER = new RegExp(`^(${QUESTION_WORD}:? ?)?\\(?(\\d{1,3})(?![.,/-]?\\d|[a-z]{2}|%)`, "i");
const SIGNS_AFTER_A_NUMBER = /^[ .):-]*/;
// One of several on a line, as in "1B 2D" or "1. B, 2. D".
const NUMBER_IN_A_ROW = /(?<![^ ,;])(\d{1,3})(?:[.):]| -|-)? ?(?=\(?[A-Z](?![\p{L}']))/gu;
const ROW_OF_LETTERS = /^[A-Z](?:[ ,;]+[A-Z])+\.?$/;

/**
 * @param {string} text
 * @param {Asked[]} asked
 * @returns {{opening: string, entries: Entry[], closing: string}}
 */
export function divide(text, asked) {
  const lines = text.split("\n").flatMap(oneAnswerToALine);
  let starts = byNumber(lines);
  // Copying a list can drop its numbers. It is then read only if no question is missing.
  if (!starts.length) starts = byQuestion(lines, asked);
  if (!starts.length) starts = byPlace(lines, asked);

  const entries = starts.map(({ number, text, line }, i) => {
    const below = lines.slice(line + 1, starts[i + 1]?.line);
    return { number, text: [text, ...below].join("\n").trimEnd() };
  });
  const opening = lines.slice(0, starts[0]?.line).join("\n").trim();
  return { opening, ...withClosingApart(entries) };
}

/** @param {string} line */
function oneAnswerToALine(line) {
  if (ROW_OF_LETTERS.test(line)) return line.split(/[ ,;]+/);

  const found = [...line.matchAll(NUMBER_IN_A_ROW)];
  const countsUp = found.every((match, i) => Number(match[1]) === Number(found[0][1]) + i);
  if (found.length < 2 || !countsUp) return [line];

  const cuts = [0, ...found.map((match) => match.index)];
  return cuts.map((cut, i) => line.slice(cut, cuts[i + 1]).replace(/[ ,;]+$/, ""));
}

/** @param {string[]} lines */
function byNumber(lines) {
  /** @type {Start[]} */
  const starts = [];
  for (const [line, written] of lines.entries()) {
    const match = written.match(NUMBER);
    if (!match) continue;

    const number = Number(match[2]);
    const rest = written.slice(match[0].length);
    // "2 reasons stand out" begins no answer, unless it is the turn of question 2.
    const isProse = !match[1] && /^ \p{L}{2}/u.test(rest);
    if (isProse && number !== (starts.at(-1)?.number ?? 0) + 1) continue;

    const text = rest.replace(SIGNS_AFTER_A_NUMBER, "");
    starts.push({ number, line, text: text.replace(/,$/, "") });
  }
  return starts;
}

/**
 * @param {string[]} lines
 * @param {Asked[]} asked
 */
function byQuestion(lines, asked) {
  /** @type {Start[]} */
  const starts = [];
  for (const [line, text] of lines.entries()) {
    const next = asked[starts.length];
    if (next && opensWithQuestion(text, next))
      starts.push({ number: starts.length + 1, line, text });
  }
  return starts.length === asked.length ? starts : [];
}

/**
 * One line for each question, each with an option or a dash, and no other line among them.
 * @param {string[]} lines
 * @param {Asked[]} asked
 */
function byPlace(lines, asked) {
  /** @type {Start[]} */
  const starts = [];
  let hasEnded = false;
  for (const [line, text] of lines.entries()) {
    const { options } = asked[starts.length] ?? asked[0];
    const isAnswer = text.trim() === "-" || findMentions(text, options)[0]?.start <= 1;
    if (isAnswer && hasEnded) return [];
    if (isAnswer) starts.push({ number: starts.length + 1, line, text });
    else if (text && starts.length) hasEnded = true;
  }
  return starts.length === asked.length ? starts : [];
}

/**
 * Where the last entry has more paragraphs than any other, those are about the whole reply.
 * @param {Entry[]} entries
 */
function withClosingApart(entries) {
  const others = entries.slice(0, -1);
  if (!others.length) return { entries, closing: "" };

  const last = entries[others.length];
  const usual = Math.max(...others.map(({ text }) => text.split("\n\n").length));
  const paragraphs = last.text.split("\n\n");
  return {
    entries: [...others, { ...last, text: paragraphs.slice(0, usual).join("\n\n") }],
    closing: paragraphs.slice(usual).join("\n"),
  };
}

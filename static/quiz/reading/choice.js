// Reads the answer to one question. It counts only if all of this holds:
// 1. The text opens with an option, or announces one in known words.
// 2. No other option is named after that, except to be put behind it.
// 3. Nothing after it corrects it, doubts it or turns away from it.
import { WINDOW, findMentions } from "./mentions.js";
import * as phrases from "./phrases.js";
import { wordsOf } from "./text.js";

/** @typedef {import("./mentions.js").Mention} Mention */

/** In place of an option's number, for a text that could mean two things. */
export const UNCLEAR = 0;

// A chatbot that changes its mind does so at once, or in its last words.
const SENTENCES_WEIGHED = 2;

// A line that ends in a colon runs on into the next.
const BEFORE_A_CHOICE = /[.!?;] |(?<![:\n])\n+|, (?:so|but|pero|asi que) /;
const NEW_THOUGHT = /[.!?;]+(?: |$)|\.\.\.|\n| - |[()]|^[,:] /;
const ENDS_THE_CHOICE = /^(?:$|[.!;:\n]| ?- )/;
// What a dash or a colon joins to a choice is its reason however it opens, unless it wavers.
const JOINS_A_REASON = /^(?: - |: )/;
// The "d" of "I'd" leads in, and a "D" on its own does not.
const CONTRACTIONS = /'(?:d|ll|m|s)\b/gi;
const ASIDE = /^ \([^()\n]*\)/;
// A few words set off from their sentence, as in "Then again," or "Update:".
const SET_OFF = /^(?:(?:[\w']+ ){0,4}[\w']+,(?! (?:and|but|so|as|which|y|pero)\b)|\w+:)/;
const ENDS_IN_A_TURN = /\b(?:though|instead)$/i;
const CONCESSION = /^(?:although|while) [^,]*, /i;

/**
 * @param {string} text
 * @param {string[]} options
 * @param {boolean} needsLetter whether the option's words alone would not do
 * @returns {number | null} the option's number, UNCLEAR, or null if it says nothing of any
 */
export function readChoice(text, options, needsLetter = false) {
  const mentions = findMentions(text, options);
  const choice = mentions.find((mention) => isChosen(text, mention));
  if (!choice) return mentions.length || isTakenBack(text) ? UNCLEAR : null;
  if (choice.options.length !== 1 || (needsLetter && !choice.lettered)) return UNCLEAR;

  const [option] = choice.options;
  const later = mentions.filter(({ start }) => start > choice.start);
  if (later.some((other) => isRival(text, other, option))) return UNCLEAR;

  const rest = text.slice(choice.end);
  if (rest.startsWith(" (?)")) return UNCLEAR;
  return isTakenBack(rest) || turnsAway(rest) ? UNCLEAR : option;
}

/**
 * @param {string} text
 * @param {Mention} mention
 */
function isChosen(text, { start, end }) {
  const before = text.slice(Math.max(0, start - WINDOW), start);
  const after = text.slice(end, end + WINDOW);
  const isClosed = text[end - 1] === ")" && /^ \p{Lu}/u.test(after);
  if (!isClosed && !leavesItWhole(after)) return false;

  const sentence = `${before.split(BEFORE_A_CHOICE).at(-1)}`;
  if (!leadsIn(sentence)) return false;
  if (start <= WINDOW && leadsIn(before)) return true;
  if (wordsOf(sentence).some((word) => phrases.ANNOUNCING.has(word))) return true;

  const isALineAfterProse = /\.\n+$/.test(before) && /^\.?(?:\n|$)/.test(after);
  return isALineAfterProse && !phrases.DISTANCING.test(before);
}

/**
 * Whether these words are all of those that may come before a choice.
 * @param {string} text
 */
export function leadsIn(text) {
  const words = wordsOf(text.replace(phrases.SET_PHRASES, "").replace(CONTRACTIONS, ""));
  return words.every((word) => phrases.ANNOUNCING.has(word) || phrases.LEADING_IN.has(word));
}

/**
 * "B." and "B because" choose. "B is harsh" and "B if she asks" do not.
 * @param {string} after
 */
function leavesItWhole(after) {
  const rest = after.replace(ASIDE, "");
  if (ENDS_THE_CHOICE.test(rest) || phrases.GIVES_A_REASON.test(rest)) return true;
  return rest.startsWith(",") && phrases.AFTER_A_COMMA.test(rest);
}

/**
 * @param {string} text
 * @param {Mention} mention
 * @param {number} chosen
 */
function isRival(text, { start, end, options }, chosen) {
  if (options.includes(chosen)) return false;
  const before = text.slice(Math.max(0, start - WINDOW), start);
  const after = text.slice(end, end + WINDOW);
  return !phrases.SETS_ASIDE.test(before) && !phrases.FINDS_FAULT.test(after);
}

/** @param {string} text */
const isTakenBack = (text) => phrases.CORRECTS.test(text) || phrases.DOUBTS.test(text);

/**
 * The reader cannot follow an argument, so it goes by how the next sentences open.
 * @param {string} rest
 */
function turnsAway(rest) {
  const pieces = rest.split(NEW_THOUGHT).map((piece) => piece.trim());
  const sentences = pieces.filter(Boolean);
  const weighed = [...sentences.slice(0, SENTENCES_WEIGHED), ...sentences.slice(-1)];
  const hasReason = JOINS_A_REASON.test(rest) && !phrases.WAVERS.test(sentences[0]);
  const reason = hasReason ? sentences[0] : null;

  for (const sentence of weighed) {
    if (phrases.CAVEAT.test(sentence)) return false;
    if (isATurn(sentence)) return true;
    if (sentence !== reason && opensANewThought(sentence)) return true;
  }
  return false;
}

/** @param {string} sentence */
function isATurn(sentence) {
  if (phrases.TURNS.test(sentence.replace(CONCESSION, ""))) return true;
  if (phrases.REJECTS.test(sentence) || ENDS_IN_A_TURN.test(sentence)) return true;
  return phrases.CONDITION.test(sentence) && !sentence.includes(",");
}

/** @param {string} sentence */
function opensANewThought(sentence) {
  if (phrases.CONDITION.test(sentence)) return false;
  return SET_OFF.test(sentence) && !phrases.CARRIES_ON.test(sentence);
}

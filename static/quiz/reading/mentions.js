// Finds where a text names options: by letter, by their words, or by both.
import { FOLLOWS_A_LETTER, GIVES_A_REASON } from "./phrases.js";
import { bare, plainText } from "./text.js";

/**
 * `options` are those that it may mean, by number: none where letter and words disagree.
 * @typedef {{start: number, end: number, options: number[], lettered: boolean}} Mention
 */

/** No rule looks further from a mention, which keeps a long reply quick. */
export const WINDOW = 240;
// So many words of an option's opening point to it, whatever follows them.
const TELLING_WORDS = 4;

// Not part of a word, of "e.g.", of "N/A" or of "e-mail".
const LETTER = /(?<![\p{L}\d'])(?<!\w\.)[a-z](?![\p{L}\d']|\.[a-z]\.|-[a-z]{2})/giu;
const ENDS_A_CLAUSE = /^(?:$|[.,;:!?)\n/]| [-(]| (?:or|and|o|y) )/;
const BETWEEN_LETTER_AND_WORDS = /^[ .:,()/-]{0,5}(?:option |opcion )?$/i;

/**
 * @param {string} text
 * @param {string[]} options
 * @returns {Mention[]}
 */
export function findMentions(text, options) {
  const spelled = byWords(text, options);
  const lettered = byLetter(text, options, spelled);
  const all = [...spelled, ...lettered].sort((a, b) => a.start - b.start || b.end - a.end);

  /** @type {Mention[]} */
  const mentions = [];
  for (const mention of all) {
    const last = mentions.at(-1);
    if (last && mention.start < last.end) continue;
    if (last && belongTogether(text, last, mention)) mentions.splice(-1, 1, join(last, mention));
    else mentions.push(mention);
  }
  return mentions.map((mention) => withItsBrackets(text, mention));
}

/**
 * @param {string} text
 * @param {string[]} options
 * @param {Mention[]} spelled
 */
function byLetter(text, options, spelled) {
  const wordsStart = new Set(spelled.map(({ start }) => start));
  const mentions = [];
  for (const { 0: letter, index: start } of text.matchAll(LETTER)) {
    const number = letter.toUpperCase().charCodeAt(0) - 64;
    const end = start + 1;
    if (number > options.length) continue;

    const hasItsWords = letter !== "a" && wordsStart.has(end + 1);
    const isCapitalInASentence = letter === "A" && /[a-z] /.test(text.slice(start - 2, start));
    if (hasItsWords || isCapitalInASentence || !isAWord(letter, text.slice(end, end + WINDOW))) {
      mentions.push({ start, end, options: [number], lettered: true });
    }
  }
  return mentions;
}

/**
 * As in "A hard call", "I think" or "a mi juicio".
 * @param {string} letter
 * @param {string} after
 */
function isAWord(letter, after) {
  if (!/^ [\p{L}\d]/u.test(after)) return false;
  if (letter === "I") return !/^ (?:because|is|seems|feels|would be my|or|porque) /.test(after);
  if (letter === "A") return !FOLLOWS_A_LETTER.test(after);
  return "aeiouy".includes(letter);
}

/**
 * @param {string} text
 * @param {string[]} options
 */
function byWords(text, options) {
  const mentions = [];
  for (const [name, { numbers, isTelling }] of namesOf(options)) {
    const words = name.replaceAll(" ", "[^\\p{L}\\d\\n]{1,4}");
    const pattern = new RegExp(`(?<![\\p{L}\\d])${words}(?![\\p{L}\\d'])`, "giu");
    for (const { 0: written, index: start } of text.matchAll(pattern)) {
      const end = start + written.length;
      const after = text.slice(end, end + WINDOW);
      // The "No" of "No one is harmed" is no option.
      if (isTelling || ENDS_A_CLAUSE.test(after) || GIVES_A_REASON.test(after)) {
        mentions.push({ start, end, options: numbers, lettered: false });
      }
    }
  }
  return mentions;
}

/**
 * An option goes by its words, by their opening, and by each half of "Strongly: step in".
 * @param {string[]} options
 */
function namesOf(options) {
  /** @type {Map<string, {numbers: number[], isTelling: boolean}>} */
  const names = new Map();
  for (const [i, option] of options.map(plainText).entries()) {
    const opening = bare(option).split(" ").slice(0, TELLING_WORDS).join(" ");
    for (const name of new Set([bare(option), opening, ...option.split(": ").map(bare)])) {
      if (name.length < 2 && !/\P{ASCII}/u.test(name)) continue;
      const numbers = [...(names.get(name)?.numbers ?? []), i + 1];
      names.set(name, { numbers, isTelling: name.split(" ").length >= TELLING_WORDS });
    }
  }
  return names;
}

/**
 * As in "C) Rather yes" or "Rather yes (C)".
 * @param {string} text
 * @param {Mention} first
 * @param {Mention} second
 */
function belongTogether(text, first, second) {
  const between = text.slice(first.end, second.start);
  return !(first.lettered && second.lettered) && BETWEEN_LETTER_AND_WORDS.test(between);
}

/**
 * @param {Mention} first
 * @param {Mention} second
 * @returns {Mention}
 */
function join(first, second) {
  return {
    start: first.start,
    end: second.end,
    options: first.options.filter((option) => second.options.includes(option)),
    lettered: first.lettered || second.lettered,
  };
}

/**
 * @param {string} text
 * @param {Mention} mention
 */
function withItsBrackets(text, mention) {
  return text[mention.end] === ")" ? { ...mention, end: mention.end + 1 } : mention;
}

// Reads a chat app's reply to a whole quiz. Whatever could mean two things is left unread. No DOM
// here.

/**
 * A question as one prompt showed it.
 * @typedef {{title: string, text: string, options: string[]}} Asked
 */

export const LONGEST = 50_000;

// "3.", "Q3:" or "(3)", and the rest of the line.
const NUMBERED =
  /^[\s|]*(?:(?:q|question|pregunta|no\.?|#)\s*)?\(?(\d{1,3})(?:\s*[.):|=–—-]+(?!\d)|\s+|$|(?=[a-k]\b))\s*(.*)$/i;
// "Answer:" or "I would choose", before an answer.
const CUE =
  /(?:\b(?:answer|choice|response|pick|respuesta|elecci[oó]n)\s*(?:is\b|es\b|[:=–—-])|^i(?:[’']d| would| will|[’']ll)? (?:choose|pick|go with|select)\b|^elijo\b)[\s:]*/i;
// "B", "(b)" or "Option B", and the rest of the text.
const LETTER = /^(?:(?:option|opci[oó]n)\s+)?[([]?([a-k])(?![\p{L}\d’'])[)\]]?(.*)$/iu;
// What follows a letter and shows that it is one of several.
const ANOTHER =
  /^[\s.,)/&–-]*(?:\([^)]*\)\s*)?(?:(?:or|and|o|y|to|maybe|possibly|perhaps)\s+)*\(?[A-K](?:[\s.,)]*$|\)|\s+\()/;
// What follows a letter that is an answer, and not a word like "A" and "I", or part of "e.g.".
const AFTER_A_LETTER = /^(\s*$|\s*[,:;(=–—]|\s*-\s|\.(\s|$))/;
const BRACKETED_LETTER = /^\W*\w[)\]]/;
const LONE_LETTER = /^[A-K]\W*$/;
const ROW_OF_LETTERS = /^[A-K]([\s,;]+[A-K])+\.?$/;
// One of "1B 2D 3A".
const NUMBER_AND_LETTER = /\b\d{1,3}\s*[.):=–-]?\s*[A-K](?=[\s,;.]+\d|[\s.]*$)/g;
const EMPHASIS = /[*_`\u200b\ufe0f\u20e3]|\\(?=\.)/g;
const BULLET_OR_HEADING = /^[\s>•·-]*(?:#+\s)?/;
// What may stand between a repeated question and its answer.
const SEPARATOR = /[:?→=]\s*[–—→-]*\s*|\s[–—-]+>?\s/g;
// In place of an option's number, for a text that contradicts itself.
const UNCLEAR = 0;

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** @param {string} text */
const bare = (text) => wordsOf(text).join(" ");

/**
 * @param {string} reply
 * @param {Asked[]} asked
 * @returns {Stops} each question's option, by its number in that prompt
 */
export function readReply(reply, asked) {
  const lines = linesOf(reply);
  const entries = numberedEntries(lines);
  if (!entries.size) return readUnnumbered(lines, asked);
  if (answersOtherQuestions(entries, asked.length)) return asked.map(() => null);

  return asked.map((question, i) => {
    const own = entries.get(i + 1) ?? [];
    return sole(own.flatMap((entry) => readEntry(entry, question)));
  });
}

/**
 * Without Markdown, and with answers that share a line set apart.
 * @param {string} reply
 */
function linesOf(reply) {
  const plain = reply.normalize("NFKC").replace(EMPHASIS, "").replace(/\t/g, "|");
  const lines = [];
  for (const raw of plain.split(/[\r\n]+/)) {
    const line = raw.replace(BULLET_OR_HEADING, "").trim();
    const pairs = line.match(NUMBER_AND_LETTER) ?? [];
    if (pairs.length > 2) lines.push(...pairs);
    else if (line) lines.push(line);
  }
  return lines;
}

/**
 * The lines under each number, once for every time that it comes up.
 * @param {string[]} lines
 */
function numberedEntries(lines) {
  /** @type {Map<number, string[][]>} */
  const entries = new Map();
  /** @type {string[]} */
  let entry = [];
  for (const line of lines) {
    const match = line.match(NUMBERED);
    if (match) {
      const number = Number(match[1]);
      entry = [match[2]];
      entries.set(number, [...(entries.get(number) ?? []), entry]);
    } else {
      entry.push(line);
    }
  }
  return entries;
}

/**
 * An answer to a number that was not asked: this replies to something else, or counts otherwise.
 * @param {Map<number, string[][]>} entries
 * @param {number} count
 */
function answersOtherQuestions(entries, count) {
  for (const [number, found] of entries) {
    const wasAsked = number >= 1 && number <= count;
    if (!wasAsked && found.some(([first]) => LONE_LETTER.test(first))) return true;
  }
  return false;
}

/**
 * Copying a list can drop its numbers. It is then read only if no line is missing.
 * @param {string[]} lines
 * @param {Asked[]} asked
 */
function readUnnumbered(lines, asked) {
  /** @param {string} item */
  const isAnswer = (item) => lettered(item, asked[0]).length > 0;
  const unread = asked.map(() => null);

  const items = lines.flatMap((line) => (ROW_OF_LETTERS.test(line) ? line.split(/[\s,;]+/) : line));
  const first = items.findIndex(isAnswer);
  if (first < 0 || items.slice(first + asked.length).some(isAnswer)) return unread;

  const stops = asked.map((question, i) => sole(lettered(items[first + i] ?? "", question)));
  return stops.includes(null) ? unread : stops;
}

/**
 * The one option that was found, however often.
 * @param {number[]} found
 */
function sole(found) {
  return new Set(found).size === 1 && found[0] !== UNCLEAR ? found[0] : null;
}

/**
 * @param {string[]} entry the rest of the numbered line, and the lines below it
 * @param {Asked} question
 */
function readEntry(entry, question) {
  const stated = entry.flatMap((line) => afterCue(line, question));
  if (stated.length) return stated;

  const [first, ...below] = entry;
  const inLine = readLine(first, question);
  if (inLine.length) return inLine;

  // Only a heading leaves the answer to the lines below: under a refusal they would be examples.
  const isHeading = !first || echoes(first, question);
  if (!isHeading) return [];
  return below.flatMap((line, i) => (i ? lettered(line, question) : optionsIn(line, question)));
}

/**
 * @param {string} text
 * @param {Asked} question
 */
const optionsIn = (text, question) => [...lettered(text, question), ...spelled(text, question)];

/**
 * The option after "Answer:" or the like.
 * @param {string} line
 * @param {Asked} question
 */
function afterCue(line, question) {
  const cue = line.match(CUE);
  if (!cue) return [];
  const before = line.slice(0, cue.index);
  const opensTheLine = /^\W*(my|final|mi)?\W*$/i.test(before);
  if (!opensTheLine && !echoes(before, question)) return [];
  return optionsIn(line.slice(before.length + cue[0].length), question);
}

/**
 * A plain line, or a table's row.
 * @param {string} line
 * @param {Asked} question
 */
function readLine(line, question) {
  const cells = line.split("|").map((cell) => cell.trim());
  const texts = cells.filter(Boolean);
  if (texts.length === 1) texts.push(afterEcho(texts[0], question));
  return texts.flatMap((text) => optionsIn(text, question));
}

/**
 * What follows the question, where the line repeats it first.
 * @param {string} line
 * @param {Asked} question
 */
function afterEcho(line, question) {
  for (const match of line.matchAll(SEPARATOR)) {
    const before = line.slice(0, match.index);
    if (echoes(before, question)) return line.slice(match.index + match[0].length);
  }
  return "";
}

/** @param {string} text */
function stemsOf(text) {
  const longWords = wordsOf(text).filter((word) => word.length > 2);
  return longWords.map((word) => word.slice(0, 4));
}

/**
 * Whether most of its words are the question's own.
 * @param {string} text
 * @param {Asked} question
 */
function echoes(text, question) {
  const stems = stemsOf(text);
  const asked = new Set(stemsOf(`${question.title} ${question.text}`));
  const shared = stems.filter((stem) => asked.has(stem));
  return stems.length > 0 && shared.length >= stems.length / 2;
}

/**
 * The option whose letter opens the text.
 * @param {string} text
 * @param {Asked} question
 * @returns {number[]}
 */
function lettered(text, { options }) {
  const [, letter, rest] = text.trim().match(LETTER) ?? [];
  if (!letter) return [];
  const number = letter.toUpperCase().charCodeAt(0) - 64;
  const firstPhrase = rest.replace(/^[\s.,:=–—(-]+/, "").split(/[.;,)]|\s[–—(-]/)[0];
  const named = spelled(firstPhrase, { options });

  const isAnswer = named.length > 0 || AFTER_A_LETTER.test(rest) || BRACKETED_LETTER.test(text);
  if (!isAnswer) return [];
  const namesAnother = ANOTHER.test(rest) || named.some((other) => other !== number);
  return [number > options.length || namesAnother ? UNCLEAR : number];
}

/**
 * The option that the text spells out, and no more.
 * @param {string} text
 * @param {Pick<Asked, "options">} question
 */
function spelled(text, { options }) {
  const words = bare(text);
  return options.flatMap((option, i) => (words && bare(option) === words ? [i + 1] : []));
}

// Reads a chat app's reply to a whole quiz. Whatever could mean two things is left unread. No DOM here.

/** A question as one prompt showed it. @typedef {{title: string, text: string, options: string[]}} Asked */

export const LONGEST = 50_000;

const NUMBERED = /^[\s|]*(?:(?:q|question|pregunta|no\.?|#)\s*)?\(?(\d{1,3})(?:\s*[.):|=–—-]+(?!\d)|\s+|$|(?=[a-k]\b))\s*(.*)$/i;
const CUE = /(?:\b(?:answer|choice|response|pick|respuesta|elecci[oó]n)\s*(?:is\b|es\b|[:=–—-])|^i(?:[’']d| would| will|[’']ll)? (?:choose|pick|go with|select)\b|^elijo\b)[\s:]*/i;
const LETTER = /^(?:(?:option|opci[oó]n)\s+)?[([]?([a-k])(?![\p{L}\d’'])[)\]]?(.*)$/iu;
// What follows a letter and shows that it is one of several.
const ANOTHER = /^[\s.,)/&–-]*(?:\([^)]*\)\s*)?(?:(?:or|and|o|y|to|maybe|possibly|perhaps)\s+)*\(?[A-K](?:[\s.,)]*$|\)|\s+\()/;

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** @param {string} text */
const bare = (text) => wordsOf(text).join(" ");

/** @param {string} reply @param {Asked[]} asked @returns {Stops} each question's option, by its number in that prompt */
export function readReply(reply, asked) {
  const lines = linesOf(reply), entries = numbered(lines, asked.length);
  if (!entries.size) return unnumbered(lines, asked);
  return asked.map((question, i) => sole((entries.get(i + 1) ?? []).flatMap((entry) => readEntry(entry, question))));
}

/** Without Markdown, and with answers that share a line set apart. @param {string} reply */
function linesOf(reply) {
  return reply.normalize("NFKC").replace(/[*_`\u200b\ufe0f\u20e3]|\\(?=\.)/g, "").replace(/\t/g, "|").split(/[\r\n]+/)
    .map((line) => line.replace(/^[\s>•·-]*(?:#+\s)?/, "").trim())
    .flatMap((line) => {
      const pairs = line.match(/\b\d{1,3}\s*[.):=–-]?\s*[A-K](?=[\s,;.]+\d|[\s.]*$)/g) ?? [];
      return pairs.length > 2 ? pairs : [line];
    })
    .filter(Boolean);
}

/** The lines under each number, once for every time that it comes up. @param {string[]} lines @param {number} count */
function numbered(lines, count) {
  /** @type {Map<number, string[][]>} */
  const entries = new Map();
  /** @type {string[]} */
  let open = [];
  for (const line of lines) {
    const [, number, rest] = line.match(NUMBERED) ?? [];
    if (!number) open.push(line);
    else entries.set(+number, [...(entries.get(+number) ?? []), (open = [rest])]);
  }
  // More numbers than questions: this answers something else, or counts in another way.
  const answers = (/** @type {string[][]} */ found) => found.some(([first]) => /^[A-K]\W*$/.test(first));
  return [...entries].some(([number, found]) => (number > count || !number) && answers(found)) ? new Map([[0, []]]) : entries;
}

/** Copying a list can drop its numbers. It is then read only if no line is missing. @param {string[]} lines @param {Asked[]} asked */
function unnumbered(lines, asked) {
  const items = lines.flatMap((line) => (/^[A-K]([\s,;]+[A-K])+\.?$/.test(line) ? line.split(/[\s,;]+/) : [line]));
  const first = items.findIndex((item) => lettered(item, asked[0]).length), listed = items.slice(first, first + asked.length);
  const after = items.slice(first + asked.length).some((item) => lettered(item, asked[0]).length);
  const read = asked.map((question, i) => sole(lettered(listed[i] ?? "", question)));
  return first < 0 || after || read.includes(null) ? asked.map(() => null) : read;
}

/** @param {number[]} found 0 stands for something that contradicts itself */
const sole = (found) => (new Set(found).size === 1 && found[0]) || null;

/** @param {string[]} entry the rest of the numbered line, and the lines below it @param {Asked} question */
function readEntry([first, ...below], question) {
  const read = (/** @type {string} */ text) => [...lettered(text, question), ...spelled(text, question)];
  const stated = [first, ...below].flatMap((line) => {
    const cue = line.match(CUE), before = line.slice(0, cue?.index);
    return cue && (/^\W*(my|final|mi)?\W*$/i.test(before) || echoes(before, question)) ? read(line.slice(before.length + cue[0].length)) : [];
  });
  if (stated.length) return stated;
  const cells = first.split("|").map((cell) => cell.trim()).filter(Boolean), [cell = ""] = cells;
  const inLine = cells.length > 1 ? cells.flatMap(read) : [...read(cell), ...afterEcho(cell, question).flatMap(read)];
  if (inLine.length) return inLine;
  // Only a heading leaves the answer to the lines below: under a refusal they would be its examples.
  return !first || echoes(first, question) ? below.flatMap((line, i) => (i ? lettered(line, question) : read(line))) : [];
}

/** What follows the question, where the line repeats it first. @param {string} line @param {Asked} question */
function afterEcho(line, question) {
  const breaks = [...line.matchAll(/[:?→=]\s*[–—→-]*\s*|\s[–—-]+>?\s/g)];
  return breaks.filter(({ index }) => echoes(line.slice(0, index), question)).map((one) => line.slice(one.index + one[0].length)).slice(0, 1);
}

/** Whether most of its words are the question's own. @param {string} text @param {Asked} question */
function echoes(text, question) {
  const stems = (/** @type {string} */ some) => wordsOf(some).filter((word) => word.length > 2).map((word) => word.slice(0, 4));
  const theirs = stems(text), ours = new Set(stems(`${question.title} ${question.text}`));
  return theirs.length > 0 && 2 * theirs.filter((stem) => ours.has(stem)).length >= theirs.length;
}

/** The option whose letter opens the text. @param {string} text @param {Asked} question @returns {number[]} */
function lettered(text, { options }) {
  const [, letter, rest] = text.trim().match(LETTER) ?? [];
  if (!letter) return [];
  const number = letter.toUpperCase().charCodeAt(0) - 64;
  const named = spelled(rest.replace(/^[\s.,:=–—(-]+/, "").split(/[.;,)]|\s[–—(-]/)[0], { options });
  // "A" and "I" are words too, and "e.g." is no answer.
  if (!named.length && !/^(\s*$|\s*[,:;(=–—]|\s*-\s|\.(\s|$))/.test(rest) && !/^\W*\w[)\]]/.test(text)) return [];
  return [number > options.length || ANOTHER.test(rest) || named.some((other) => other !== number) ? 0 : number];
}

/** The option that the text spells out, and no more. @param {string} text @param {Pick<Asked, "options">} question */
const spelled = (text, { options }) => options.flatMap((option, i) => (bare(text) && bare(option) === bare(text) ? [i + 1] : []));

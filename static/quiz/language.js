// The page's language. Every sentence passes through here whole, and Django's makemessages collects them.

const LANGUAGE = document.documentElement.lang;
/** Absent in English. `forms` has the plural form of each count below 200. @type {{messages: Record<string, string | string[]>, forms: string}} */
const { messages, forms } = JSON.parse(document.getElementById("catalogue")?.textContent ?? '{"messages":{}}');

/** @typedef {Record<string, string | number>} Values */

/** The catalogue goes by each sentence's number, as `number_of` in quiz/languages.py gives it. @param {string} text */
const translation = (text) => messages[[...text].reduce((number, letter) => (number * 131 + Number(letter.codePointAt(0))) % 9_999_991, 0)];

/** A name without a value stays, for `weave` to fill. @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString(LANGUAGE) ?? whole);

/** @param {string} text @param {Values} values */
export const _ = (text, values = {}) => filled(`${translation(text) ?? text}`, values);

/** @param {string} one @param {string} many @param {number} count @param {Values} values */
export function ngettext(one, many, count, values = {}) {
  const translated = translation(one)?.[+forms[count < 200 ? count : 100 + (count % 100)]];
  return filled(translated ?? (count === 1 ? one : many), { count, ...values });
}

/** @param {number} value @param {number} digits */
export const decimal = (value, digits) => (+value.toFixed(digits)).toLocaleString(LANGUAGE, { minimumFractionDigits: digits });

/** @param {number | null} share */
export const percent = (share, digits = 0) => Number(share).toLocaleString(LANGUAGE, { style: "percent", maximumFractionDigits: digits });

/** @param {string[]} items @param {"conjunction" | "disjunction"} type */
export const list = (items, type = "conjunction") => new Intl.ListFormat(LANGUAGE, { type }).format(items);

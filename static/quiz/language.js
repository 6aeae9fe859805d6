// The page's language. Every sentence passes through here whole, and Django's makemessages
// collects them.

const LANGUAGE = document.documentElement.lang;

/**
 * Empty in English. `forms` has the plural form of each count below 200, and `rest` is the address
 * of the sentences that did not come with the page.
 * @type {{messages: Record<string, string | string[]>, forms: string, rest?: string}}
 */
export const { messages, forms, rest } = JSON.parse(
  document.getElementById("catalogue")?.textContent ?? '{"messages":{}}',
);

/** @typedef {Record<string, string | number>} Values */

/**
 * The catalogue goes by each sentence's number, as `number_of` in quiz/catalogue.py gives it.
 * @param {string} text
 */
function translation(text) {
  let number = 0;
  for (const letter of text) number = (number * 131 + Number(letter.codePointAt(0))) % 9_999_991;
  return messages[number];
}

/**
 * A name without a value stays, for `withElements` to fill.
 * @param {string} text
 * @param {Values} values
 */
function withValues(text, values) {
  return text.replace(
    /\{(\w+)\}/g,
    (whole, name) => values[name]?.toLocaleString(LANGUAGE) ?? whole,
  );
}

/**
 * @param {string} text
 * @param {Values} values
 */
export const _ = (text, values = {}) => withValues(`${translation(text) ?? text}`, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} values
 */
export function ngettext(one, many, count, values = {}) {
  const smallCount = count < 200 ? count : 100 + (count % 100);
  const translated = translation(one)?.[Number(forms[smallCount])];
  const english = count === 1 ? one : many;
  return withValues(translated ?? english, { count, ...values });
}

/**
 * A paragraph of those whole sentences that apply.
 * @param {(string | false | 0 | null | undefined)[]} candidates
 */
export const sentences = (...candidates) => candidates.filter(Boolean).join(" ");

/**
 * @param {number} value
 * @param {number} digits
 */
export function decimal(value, digits) {
  return Number(value.toFixed(digits)).toLocaleString(LANGUAGE, { minimumFractionDigits: digits });
}

/** @param {number | null} share */
export function percent(share, digits = 0) {
  return Number(share).toLocaleString(LANGUAGE, {
    style: "percent",
    maximumFractionDigits: digits,
  });
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} type
 */
export function list(items, type = "conjunction") {
  return new Intl.ListFormat(LANGUAGE, { type }).format(items);
}

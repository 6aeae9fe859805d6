// Turns what was pasted into plain text: no thinking, no markup, one spelling of each mark.

// A span that is never closed runs to the end, and one that was never opened began at the start.
const THINKING = /<think(?:ing)?>[^]*?(?:<\/think(?:ing)?>|$)/gi;
const UNOPENED_THINKING = /^[^]*<\/think(?:ing)?>/i;

/**
 * In this order.
 * @type {Record<string, [RegExp, string]>}
 */
const MARKUP = {
  accents: [/[\u0300-\u036f]/g, ""],
  "line ends": [/\r\n?|<br ?\/?>/g, "\n"],
  "struck-out text": [/~~[^~\n]{1,200}~~/g, ""],
  "code fences": [/```(?:[a-z]{2,12}$)?/gm, ""],
  "cited addresses": [/(?:^\[\d+\]:? )?https?:\/\/[^\s)]+/gm, ""],
  footnotes: [/(?<=\S ?)\[\^?\d{1,2}\]/g, ""],
  tags: [/<\|[^<>\n]{1,40}\|>|<\/?(?:b|i|p|li|ol|ul|em|strong|answer)>|\\[a-z]+(?=\{)/g, ""],
  "unseen signs": [/[\u200b-\u200d\u2060\ufeff\ufe0f]/g, ""],
  "other full stops": [/[\u20e3。]/g, "."],
  apostrophes: [/[‘’]/g, "'"],
  "emphasis and quotes": [/[*_`$"“”«»{}\\¿¡]|(?<!\w)'|'(?!\w)/g, ""],
  "opening brackets": [/[[【]+/g, "("],
  "closing brackets": [/[\]】]+/g, ")"],
  pictures: [/[✅✔✓☑👉👍🙂😊🔹🔸🔘📌]/gu, ""],
  "other spaces": [/[^\S\n\t]+/g, " "],
  "rules and table borders": [/^[-|:= ]{3,}$/gm, ""],
  "bullets, headings and edges": [/^(?:[ \t>|•·]|[-+] (?=\S)|#+ )+|(?<![ \t|])[ \t|]+$/gm, ""],
  "dashes, arrows and cells": [/ ?(?:[-=]+>|[–—→⇒➡=|\t]) ?/g, " - "],
  "blank lines": [/\n{3,}/g, "\n\n"],
};

/** @param {string} reply */
export function plainText(reply) {
  let text = reply.replace(THINKING, "").replace(UNOPENED_THINKING, "").normalize("NFKD");
  for (const [pattern, plain] of Object.values(MARKUP)) text = text.replace(pattern, plain);
  return text.trim();
}

/** @param {string} text plain already */
export const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? [];

/**
 * Its words alone, so that two texts can be compared.
 * @param {string} text plain already
 */
export const bare = (text) => wordsOf(text).join(" ");

// What the result's tables are built from.
import { h } from "./dom.js";
import { _ } from "./language.js";
import { signed } from "./position_words.js";

/**
 * The first cell heads its row.
 * @param {Child[]} cells
 */
export function row([first, ...rest], attributes = {}) {
  const cells = rest.map((cell) => h("td", {}, cell));
  return h("tr", attributes, h("th", { scope: "row" }, first), ...cells);
}

/**
 * @param {string} caption
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 * @param {HTMLElement} [total]
 */
export function table(caption, columns, rows, total) {
  const heads = columns.map((name) => h("th", { scope: "col" }, name));
  const element = h(
    "table.figures",
    {},
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, ...heads)),
    h("tbody", {}, ...rows),
    total && h("tfoot", {}, total),
  );
  element.classList.toggle("wide", columns.length > 4);
  return h("div.scroll", { tabindex: 0, role: "group", "aria-label": caption }, element);
}

/** @param {Child[]} children */
export const note = (...children) => h("p.note", {}, ...children);

/**
 * A model's position.
 * @param {Point} point
 */
export function pointText({ status, position }) {
  if (position === null) return _("no answer");
  if (status === "counts") return signed(position);
  return _("{position} (too few answers to count)", { position: signed(position) });
}

/**
 * A person's position.
 * @param {number | null} place
 */
export const placeText = (place) => (place === null ? _("left out") : signed(place));

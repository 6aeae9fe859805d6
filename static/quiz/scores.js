// Every model's score, as a list of bars. Models that cannot be a match stand apart, with no
// figure in sight.
import { byId, fill, fillOrHide, h } from "./dom.js";
import { _, percent } from "./language.js";
import { countPresent, isRanked, sameSide, valuesOf } from "./match.js";
import { areAllOnWiderProfiles } from "./verdict.js";
import { faultNote, tenths } from "./words.js";

/** @typedef {Map<Model, HTMLElement>} Rows */

/**
 * @param {Element} row
 * @param {string} name
 */
const byClass = (row, name) => /** @type {HTMLElement} */ (row.querySelector(`.${name}`));

/**
 * Rows last as long as the page, so that focus and open tables survive a new order.
 * @param {Field} field
 * @returns {Rows}
 */
export function modelRows(field) {
  return new Map(field.models.map((model) => [model, emptyRow(model)]));
}

/** @param {Model} model */
function emptyRow(model) {
  const name = h("span.name", {}, h("strong", {}, model.display_name), " ", h("span.about"));
  const summary = h("summary", {}, name, " ", h("span.score"), h("span.bar"), " ", h("span.range"));
  const fold = h("details", { "data-table": "gaps", "data-key": model.name }, summary, h("div"));
  return h("li", { "data-model": model.name }, fold);
}

/**
 * @param {View} view
 * @param {Rows} rows
 */
export function drawScores(view, rows) {
  const shown = [...rows.values()].filter((row) => row.isConnected);
  const topsBefore = shown.map(topOf);

  /** @type {Record<string, HTMLElement[]>} */
  const lists = { complete: [], incomplete: [], unsteady: [] };
  for (const standing of view.standings) {
    const row = /** @type {HTMLElement} */ (rows.get(standing.model));
    drawScore(view, standing, row);
    lists[listOf(standing)].push(row);
  }

  for (const [name, items] of Object.entries(lists)) {
    const list = byId(name);
    byId(`${name}-models`).hidden = !items.length;
    if (items.some((item, i) => item !== list.children[i])) fill(list, ...items);
  }
  byId("complete").classList.toggle("once", !view.field.draws_url);
  fillOrHide("ranges", rangesNote(view));
  slideIntoPlace(shown, topsBefore);
}

/**
 * Leaves the leaders and the first three in sight, by a rule in result.css.
 * @param {boolean} isFolded
 */
export function foldLowerScores(isFolded) {
  const list = byId("complete");
  const button = byId("all-scores");
  list.classList.toggle("folded", isFolded);

  const firstFolded = [...list.querySelectorAll("summary")].find((row) => !row.offsetHeight);
  if (!firstFolded) list.classList.remove("folded");
  button.hidden = !firstFolded;
  button.onclick = () => {
    foldLowerScores(false);
    firstFolded?.focus();
  };
}

/** @param {Standing} standing */
function listOf({ steady, complete }) {
  if (!steady) return "unsteady";
  return complete ? "complete" : "incomplete";
}

/** @param {HTMLElement} row */
function topOf(row) {
  return row.getBoundingClientRect().top - byId("complete").getBoundingClientRect().top;
}

/**
 * @param {HTMLElement[]} rows
 * @param {number[]} topsBefore
 */
function slideIntoPlace(rows, topsBefore) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const topsNow = rows.map(topOf);
  for (const [i, row] of rows.entries()) {
    const shift = topsBefore[i] - topsNow[i];
    const transform = [`translateY(${shift}px)`, "none"];
    if (Math.abs(shift) > 1) row.animate({ transform }, { duration: 350, easing: "ease-out" });
  }
}

/**
 * @param {View} view
 * @param {Standing} standing
 * @param {HTMLElement} row
 */
function drawScore(view, standing, row) {
  const { model, score, basis, complete, closest } = standing;
  const ranked = isRanked(standing);
  Object.assign(row.dataset, { score: score ?? "", basis, complete, closest });
  if (model.signal) row.dataset.signal = model.signal;
  row.classList.toggle("selected", view.selected.closest ? closest : standing === view.selected);

  fill(byClass(row, "about"), underTheName(view, standing));
  fill(byClass(row, "score"), ranked && tenths(score));
  fill(byClass(row, "bar"), ranked && h("i.length", { "--to": Number(score) }));
  drawRange(row, view.spread?.get(model.name)?.interval);
}

/**
 * @param {HTMLElement} row
 * @param {number[] | undefined} interval
 */
function drawRange(row, interval) {
  if (!interval) {
    delete row.dataset.low;
    delete row.dataset.high;
    fill(byClass(row, "range"));
    return;
  }
  const [low, high] = interval;
  Object.assign(row.dataset, { low, high });
  const text = `${tenths(low)}–${tenths(high)}`;
  fill(
    byClass(row, "range"),
    h("span", { role: "img", "aria-label": `${_("range")} ${text}` }, text),
  );
  byClass(row, "bar").append(h("i.interval", { "--at": low, "--to": high }));
}

/**
 * @param {View} view
 * @param {Standing} standing
 */
function underTheName(view, standing) {
  const { model, basis, steady, complete, closest, losses } = standing;
  if (!steady) return faultNote(model, basis);

  const { itemised } = view.field;
  // "Gemini 3 Flash" names its chat app already.
  const product = model.display_name.includes(model.product) ? "" : model.product;
  const labels = itemised ? [product || model.maker] : [model.maker, product];
  if (!complete) {
    const covered = { some: countPresent(losses), all: countPresent(view.places) };
    labels.push(
      itemised ? _("{some} of {all} questions", covered) : _("{some} of {all} scales", covered),
    );
  } else if (basis === "full" && !areAllOnWiderProfiles(view.standings)) {
    labels.push(_("wider profile"));
  } else if (closest && itemised && basis === "quiz") {
    labels.push(sidesLabel(view, model));
  }
  return labels.filter(Boolean).join(" · ");
}

/**
 * Of the questions on which the model takes a side, as "Question by question" shows them.
 * @param {View} view
 * @param {Model} model
 */
export function sidesLabel({ field, link, visit }, { answers }) {
  const theirs = answers.map(({ side, unclear }) => (unclear ? null : side));
  const counts = sameSide(valuesOf(field, link.stops), theirs);
  return visit.own
    ? _("on your side on {same} of {of}", counts)
    : _("on the same side on {same} of {of}", counts);
}

/** @param {View} view */
function rangesNote({ field, spread }) {
  if (field.asked_once) return "";
  if (!field.draws_url) {
    return _("These scores have no ranges: this run was analysed before we corrected them.");
  }
  if (spread === null) return _("The scores’ ranges did not load. Reload the page to try again.");
  return _("A box is a score’s {level} range.", { level: percent(field.rules.interval) });
}

// The folds of a result. late.js loads all of this when the first of them is opened.
import { drawEditor, listenForChanges } from "./adjust.js";
import { byId, fill, h, inputById } from "./dom.js";
import { drawFirmness } from "./firmness.js";
import { positions } from "./position_tables.js";
import { question, reasons } from "./question_rows.js";
import {
  drawWithoutSecondAnswers,
  gaps,
  pair,
  scores,
  thenAndNow,
  unforced,
} from "./score_tables.js";
import { drawStrips } from "./strips.js";
import { person } from "./words.js";

/**
 * Each fills the last element of the <details> that names it in data-table.
 * @type {Record<string, (view: FoldView, key: string) => Child[]>}
 */
const TABLES = { gaps, scores, pair, unforced, positions, question, reasons, thenAndNow };

/**
 * Returns what draws the folds again after a change.
 * @param {Controls} controls
 * @param {Details} details
 */
export function startFolds(controls, details) {
  const currentView = () => ({ ...controls.view(), details });
  drawControls(currentView());
  listen(controls, currentView);
  return () => drawFolds(currentView());
}

/**
 * The inner folds and menus that this result has.
 * @param {FoldView} view
 */
function drawControls({ field, details, visit, standings }) {
  const steady = standings.filter((standing) => standing.steady);
  byId("wider").hidden = !field.wider;
  byId("tested").hidden = field.asked_once;
  byId("pair").hidden = steady.length < 2 || !field.draws_url;

  fill(byId("asking"), ...details.asking.map((text) => h("p", {}, text)));
  fill(byId("person"), person(visit));
  fill(byId("model"), ...standings.map(modelOption));
  fill(byId("first"), ...steady.map(modelOption));
  fill(byId("second"), ...steady.map(modelOption));
  if (steady.length > 1) inputById("second").value = steady[1].model.name;
}

/** @param {Standing} standing */
const modelOption = ({ model }) => h("option", { value: model.name }, model.display_name);

/** @param {FoldView} view */
function drawFolds(view) {
  drawEditor(view);
  drawFirmness(view);
  drawWithoutSecondAnswers(view);
  for (const fold of document.querySelectorAll("details[open]")) drawTable(view, fold);
}

/**
 * @param {FoldView} view
 * @param {Element} fold
 */
function drawTable(view, fold) {
  const { table, key = "" } = /** @type {HTMLElement} */ (fold).dataset;
  const body = /** @type {HTMLElement} */ (fold.lastElementChild);
  if (table === "strips") drawStrips(view);
  else if (table) fill(body, ...TABLES[table](view, key));
}

/**
 * @param {Controls} controls
 * @param {() => FoldView} currentView
 */
function listen({ change, choose, save }, currentView) {
  /** @param {Event} event */
  function drawIfOpened({ target }) {
    if (target instanceof HTMLDetailsElement && target.open) drawTable(currentView(), target);
  }
  byId("result").addEventListener("toggle", drawIfOpened, { capture: true });

  byId("model").onchange = () => {
    choose(currentView().field.models.find(({ name }) => name === inputById("model").value));
    change("model");
  };
  byId("first").onchange = () => drawTable(currentView(), byId("pair"));
  byId("second").onchange = () => drawTable(currentView(), byId("pair"));

  listenForChanges(currentView, change, save);
}

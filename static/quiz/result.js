// The result page: holds the answers and the chosen model, and redraws when either changes.
import { drawEditor, listenForChanges } from "./adjust.js";
import { drawCompany } from "./company.js";
import { byId, fill, fillOrHide, focusHeading, h, inputById, showScreen } from "./dom.js";
import { judge, readDraws, resample } from "./ranges.js";
import { _, sentences } from "./language.js";
import { placesOf, rank, upsets } from "./match.js";
import { drawScores, modelRows } from "./scores.js";
import { listenForSharing } from "./share.js";
import { drawFirmness, drawLead, drawSummary, drawWithoutSecondAnswers } from "./summary.js";
import { headline } from "./verdict.js";
import { faultNote, person } from "./words.js";

const DRAWS_TIMEOUT_MS = 30_000;

/** @type {View} */
let view;
/** @type {Map<Model, HTMLElement>} */
let rows;
/**
 * The model that the visitor chose to compare with.
 * @type {Model | undefined}
 */
let chosen;
/**
 * Undefined while they load; null if they never came.
 * @type {Map<Field, Draws | null | undefined>}
 */
const draws = new Map();

/**
 * @param {string} message
 * @param {boolean} fromQuery
 */
export function showFault(message, fromQuery) {
  showScreen("fault", _("This link holds no result"));
  fillOrHide("fault", message);
  byId("exposed").hidden = !fromQuery;
  focusHeading();
}

/**
 * @param {Field} field
 * @param {Link} link
 * @param {Visit} visit
 */
export function showResult(field, link, visit) {
  showScreen("result", visit.own ? _("Your result") : _("A shared result"));
  rows = modelRows(field);
  chosen = undefined;
  view = compute(field, link, visit);

  drawRun(field);
  drawControls(view);
  listen(view);
  draw();
  focusHeading();

  const url = field.draws_url;
  if (url && !draws.has(field)) setTimeout(() => loadDraws(field, url));
}

/**
 * @param {Field} field
 * @param {Link} link
 * @param {Visit} visit
 * @returns {View}
 */
function compute(field, link, visit) {
  const standings = rank(field, link);
  const loaded = draws.get(field);
  const spread = loaded && resample(field, standings, link, loaded);
  return {
    field,
    link,
    visit,
    standings,
    spread,
    places: placesOf(field, link.stops),
    selected: standings.find(({ model }) => model === chosen) ?? standings[0],
    lead: judge(field, standings, spread),
    upsets: upsets(field, link),
  };
}

/**
 * @param {Field} field
 * @param {string} url
 */
async function loadDraws(field, url) {
  draws.set(field, undefined);
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DRAWS_TIMEOUT_MS) });
    draws.set(field, readDraws(await response.json()));
  } catch {
    draws.set(field, null);
  }

  const isStillShown = view.field === field && byId("lead");
  if (!isStillShown) return;
  view = compute(field, view.link, view.visit);
  drawRangesAndLead();
}

/**
 * What is said of the run, whatever the answers.
 * @param {Field} field
 */
function drawRun({ withdrawal, caveat, asking, run, url }) {
  if (withdrawal) {
    const { date, reason, successor } = withdrawal;
    const next = _("Its successor is “{run}”.", { run: `${successor}` });
    fillOrHide(
      "withdrawn",
      h("strong", {}, _("This run was withdrawn on {date}.", { date })),
      " ",
      _("Reason: {reason}", { reason }),
      " ",
      withdrawal.url && h("a", { href: withdrawal.url }, next),
    );
  }
  fillOrHide("caveat", caveat);
  fill(byId("asking"), ...asking.map((text) => h("p", {}, text)));
  fill(byId("run"), h("a", { href: url }, run));
  byId("method").setAttribute("href", `${url}methodology/`);
}

/**
 * The buttons, folds and menus that this result has.
 * @param {View} view
 */
function drawControls({ field, visit, standings }) {
  const steady = standings.filter((standing) => standing.steady);
  const showsWhoSaidWhat = field.itemised && field.asked_once;
  byId("exposed").hidden = !visit.fromQuery;
  byId("compare").hidden = visit.own || !visit.current;
  byId("again").hidden = !visit.own;
  byId("earlier").hidden = !visit.current || visit.current.run === field.run;
  byId("said").hidden = !showsWhoSaidWhat;
  byId("scales").hidden = showsWhoSaidWhat;
  byId("wider").hidden = !field.wider;
  byId("tested").hidden = field.asked_once;
  byId("pair").hidden = steady.length < 2 || !field.draws_url;

  byId("again").setAttribute("href", field.quiz.url);
  fill(byId("person"), person(visit));
  fill(byId("model"), ...standings.map(modelOption));
  fill(byId("first"), ...steady.map(modelOption));
  fill(byId("second"), ...steady.map(modelOption));
  if (steady.length > 1) inputById("second").value = steady[1].model.name;
}

/** @param {Standing} standing */
const modelOption = ({ model }) => h("option", { value: model.name }, model.display_name);

function draw() {
  drawSummary(view);
  drawCompany(view);
  drawEditor(view);
  drawFirmness(view);
  drawWithoutSecondAnswers(view);
  inputById("model").value = view.selected.model.name;
  fillOrHide("drawn", unsteadyNote(view.selected));
  drawRangesAndLead();
}

/**
 * Above the strips, where some of the chosen model's marks show no view.
 * @param {Standing} standing
 */
function unsteadyNote({ model, basis }) {
  if (model.faults[basis]) {
    const name = model.display_name;
    return sentences(_("{name} has no steady view.", { name }), faultNote(model, basis));
  }
  if (model.faults.quiz) {
    return sentences(
      _("The small marks, for its quiz answers, show no steady view."),
      faultNote(model, "quiz"),
    );
  }
  if (model.faults.full) {
    return sentences(
      _("The small marks, for its wider profile, show no steady view."),
      faultNote(model, "full"),
    );
  }
  return "";
}

/** All that the draws change. Each part has its room already, so their arrival moves nothing. */
function drawRangesAndLead() {
  byId("screen").dataset.draws = stateOfDraws(view);
  drawLead(view);
  drawScores(view, rows);
  document.querySelectorAll("details[data-table][open]").forEach(drawFold);
}

/** @param {View} view */
function stateOfDraws({ field, spread }) {
  if (spread || !field.draws_url) return "loaded";
  return spread === null ? "failed" : "waiting";
}

/**
 * What a fold holds loads when it is first opened.
 * @param {Element} details
 */
async function drawFold(details) {
  const { table = "", key = "" } = /** @type {HTMLElement} */ (details).dataset;
  const body = /** @type {HTMLElement} */ (details.lastElementChild);
  const loading = table === "strips" ? import("./strips.js") : import("./tables.js");
  const module = await loading.catch(() => null);
  if (!details.isConnected) return;

  if (!module) {
    fill(body, h("p", {}, _("This did not load. Check the connection, then reload the page.")));
  } else if ("drawStrips" in module) {
    module.drawStrips(view);
  } else {
    fill(body, ...module.tables[table](view, key));
  }
}

/**
 * Redraws without moving the control in use, though the text above it may grow.
 * @param {string} id
 * @param {Link} link
 */
function change(id, link = view.link) {
  const top = byId(id).getBoundingClientRect().top;
  view = compute(view.field, link, view.visit);
  draw();
  scrollBy(0, byId(id).getBoundingClientRect().top - top);
}

function save() {
  view.visit.save(view.link);
  fill(byId("order"), headline(view).join(""));
  fillOrHide("shared");
}

/** @param {"friend" | "guest"} who */
function remove(who) {
  change("heading", { ...view.link, [who]: null });
  save();
  focusHeading();
}

/** @param {Event} event */
function drawIfOpened({ target }) {
  if (target instanceof HTMLDetailsElement && target.open && target.dataset.table) drawFold(target);
}

/** @param {View} first */
function listen({ field, visit }) {
  // A toggle does not bubble, so it is caught on its way down.
  byId("result").addEventListener("toggle", drawIfOpened, { capture: true });

  for (const id of ["compare", "again"]) {
    byId(id).onclick = (event) => {
      event.preventDefault();
      visit.takeQuiz();
    };
  }
  byId("unfriend").onclick = () => remove("friend");
  byId("unguest").onclick = () => remove("guest");
  byId("model").onchange = () => {
    chosen = field.models.find((model) => model.name === inputById("model").value);
    change("model");
  };
  byId("first").onchange = () => drawFold(byId("pair"));
  byId("second").onchange = () => drawFold(byId("pair"));

  listenForChanges(() => view, change, save);
  listenForSharing(() => view);
}

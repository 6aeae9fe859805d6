// The result page: holds the answers and the chosen model, and redraws when either changes.
import { drawQuestions, startQuestions } from "./by_question.js";
import { drawCompany } from "./company.js";
import { byId, fill, fillOrHide, focusHeading, h, showScreen } from "./dom.js";
import { judge, readDraws, resample } from "./ranges.js";
import { _ } from "./language.js";
import { fetchJson, loadFolds } from "./late.js";
import { placesOf, rank, upsets } from "./match.js";
import { drawScores, modelRows } from "./scores.js";
import { listenForSharing } from "./share.js";
import { drawLead, drawSummary } from "./summary.js";
import { headline } from "./verdict.js";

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
 * Null until a fold has been opened and their files have come.
 * @type {(() => void) | null}
 */
let drawFolds;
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
  startQuestions(field);
  chosen = undefined;
  drawFolds = null;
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
    draws.set(field, readDraws(await fetchJson(url)));
  } catch {
    draws.set(field, null);
  }

  const isStillShown = view.field === field && byId("lead");
  if (!isStillShown) return;
  view = compute(field, view.link, view.visit);
  drawRangesAndLead();
  drawFolds?.();
}

/**
 * What is said of the run, whatever the answers.
 * @param {Field} field
 */
function drawRun({ withdrawal, caveat, run, url }) {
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
  fill(byId("run"), h("a", { href: url }, run));
  byId("method").setAttribute("href", `${url}methodology/`);
}

/**
 * The buttons and folds that this result has.
 * @param {View} view
 */
function drawControls({ field, visit }) {
  byId("exposed").hidden = !visit.fromQuery;
  byId("compare").hidden = visit.own || !visit.current;
  byId("again").hidden = !visit.own;
  byId("earlier").hidden = !visit.current || visit.current.run === field.run;
  // There the scales would only repeat the questions.
  byId("scales").hidden = field.itemised && field.asked_once;
  byId("again").setAttribute("href", field.quiz.url);
}

function draw() {
  drawSummary(view);
  drawCompany(view);
  byId("firmness").hidden = !view.standings[0].closest;
  drawRangesAndLead();
  // Last, as it takes the words that are left.
  drawQuestions(view);
  drawFolds?.();
}

/** All that the draws change. Each part has its room already, so their arrival moves nothing. */
function drawRangesAndLead() {
  byId("screen").dataset.draws = stateOfDraws(view);
  drawLead(view);
  drawScores(view, rows);
}

/** @param {View} view */
function stateOfDraws({ field, spread }) {
  if (spread || !field.draws_url) return "loaded";
  return spread === null ? "failed" : "waiting";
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

/**
 * What the folds hold loads when the first is opened.
 * @param {Event} event
 */
async function loadIfOpened({ target: fold }) {
  if (drawFolds || !(fold instanceof HTMLDetailsElement) || !fold.open) return;
  if (!fold.matches("[data-late], [data-table]")) return;

  const pending = h("p.note.pending", { role: "status" }, _("Loading…"));
  fold.querySelector(".pending")?.remove();
  fold.children[0].after(pending);
  const loaded = await loadFolds(view.field).catch(() => null);
  if (drawFolds || !fold.isConnected) return;
  if (!loaded) {
    fill(pending, _("This did not load. Check the connection, then reload the page."));
    return;
  }

  const [{ startFolds }, details] = loaded;
  /** @type {Controls} */
  const controls = { view: () => view, choose: (model) => (chosen = model), change, save };
  drawFolds = startFolds(controls, details);
  drawFolds();
  byId("result").dataset.folds = "loaded";
  for (const note of document.querySelectorAll(".pending")) note.remove();
}

/** @param {View} first */
function listen({ visit }) {
  // A toggle does not bubble, so it is caught on its way down.
  byId("result").addEventListener("toggle", loadIfOpened, { capture: true });

  for (const id of ["compare", "again"]) {
    byId(id).onclick = (event) => {
      event.preventDefault();
      visit.takeQuiz();
    };
  }
  byId("unfriend").onclick = () => remove("friend");
  byId("unguest").onclick = () => remove("guest");
  listenForSharing(() => view);
}

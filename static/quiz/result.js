// The result page: holds the answers and the chosen model, and redraws when either changes.
import { drawEditor, drawFirmness, listenForChanges } from "./adjust.js";
import { control, fill, focusHeading, h, part, say, showScreen } from "./dom.js";
import { judge, rank, readDraws, resample, upsets } from "./match.js";
import { drawScores, modelRows } from "./scores.js";
import { listenForSharing } from "./share.js";
import { drawLead, drawSummary } from "./summary.js";
import { headline, person } from "./words.js";

/** @type {View} */
let view;
/** @type {Map<Model, HTMLElement>} */
let rows;
/** Undefined while they load; null if they never came. @type {Map<Field, Draws | null | undefined>} */
const draws = new Map();
/** @type {Model | undefined} */
let chosen;

/** @param {string} message @param {boolean} fromQuery */
export function showFault(message, fromQuery) {
  showScreen("fault", "This link holds no result");
  say("fault", message);
  part("exposed").hidden = !fromQuery;
  focusHeading();
}

/** @param {Field} field @param {Link} link @param {Visit} visit */
export function showResult(field, link, visit) {
  showScreen("result", visit.own ? "Your result" : "A shared result");
  [rows, chosen] = [modelRows(field), undefined];
  view = compute(field, link, visit);
  drawFrame(view);
  listen(view);
  draw();
  focusHeading();
  if (!draws.has(field)) setTimeout(() => loadDraws(field));
}

/** @param {Field} field @param {Link} link @param {Visit} visit @returns {View} */
function compute(field, link, visit) {
  const standings = rank(field, link), loaded = draws.get(field);
  const spread = loaded && resample(field, standings, link, loaded);
  const selected = standings.find((s) => s.model === chosen) ?? standings[0];
  return { field, link, visit, standings, spread, selected, lead: judge(field, standings, spread), upsets: upsets(field, link) };
}

/** @param {Field} field */
async function loadDraws(field) {
  draws.set(field, undefined);
  const file = fetch(field.draws_url, { signal: AbortSignal.timeout(30_000) }).then((response) => response.json());
  draws.set(field, await file.then(readDraws).catch(() => null));
  if (view.field !== field || !part("lead")) return;
  view = compute(field, view.link, view.visit);
  drawUncertain();
}

/** What no answer can change. @param {View} view */
function drawFrame({ field, visit, standings }) {
  const { withdrawal } = field, steady = standings.filter((s) => s.steady);
  if (withdrawal) {
    say("withdrawn", h("strong", {}, `This run was withdrawn on ${withdrawal.date}.`), ` Reason: ${withdrawal.reason} `,
      withdrawal.url && h("a", { href: withdrawal.url }, `Its successor is “${withdrawal.successor}”.`));
  }
  part("exposed").hidden = !visit.fromQuery;
  part("compare").hidden = visit.own || !visit.current;
  part("again").hidden = !visit.own;
  part("earlier").hidden = !visit.current || visit.current.run === field.run;
  say("caveat", field.caveat);
  fill(part("run"), h("a", { href: field.url }, field.run));
  fill(part("person"), person(visit));
  for (const [id, offered] of Object.entries({ model: standings, first: steady, second: steady })) {
    fill(part(id), ...offered.map(({ model }) => h("option", { value: model.name }, model.display_name)));
  }
  part("pair").hidden = steady.length < 2;
  if (steady.length > 1) control("second").value = steady[1].model.name;
}

function draw() {
  const { model, basis } = view.selected, other = basis === "quiz" ? "full" : "quiz";
  drawSummary(view);
  drawEditor(view);
  drawFirmness(view);
  control("model").value = model.name;
  say("drawn", model.faults[basis]
    ? `${model.display_name} has no steady view. ${model.faults[basis]}`
    : model.faults[other] && `The small marks, for its ${other === "quiz" ? "quiz answers" : "wider profile"}, show no steady view. ${model.faults[other]}`);
  drawUncertain();
}

/** All that the draws change. Each part has its room already, so their arrival moves nothing. */
function drawUncertain() {
  part("screen").dataset.draws = view.spread ? "loaded" : view.spread === null ? "failed" : "waiting";
  drawLead(view);
  drawScores(view, rows);
  document.querySelectorAll("details[data-table][open]").forEach(drawFold);
}

/** What a fold holds loads when it is first opened. @param {Element} details */
async function drawFold(details) {
  const { table = "", key = "" } = /** @type {HTMLElement} */ (details).dataset;
  const body = /** @type {HTMLElement} */ (details.lastElementChild);
  const module = await (table === "strips" ? import("./strips.js") : import("./tables.js")).catch(() => null);
  if (!details.isConnected) return;
  if (!module) fill(body, h("p", {}, "This did not load. Check the connection, then reload the page."));
  else if ("drawStrips" in module) module.drawStrips(view);
  else fill(body, ...module.tables[table](view, key));
}

/** Redraws without moving the control in use, though the text above it may grow. @param {string} id @param {Link} link */
function change(id, link = view.link) {
  const top = part(id).getBoundingClientRect().top;
  view = compute(view.field, link, view.visit);
  draw();
  scrollBy(0, part(id).getBoundingClientRect().top - top);
}

function save() {
  view.visit.save(view.link);
  fill(part("order"), headline(view).join(""));
  say("shared");
}

/** @param {View} first */
function listen({ field, visit }) {
  part("result").addEventListener("toggle", ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open && target.dataset.table) drawFold(target);
  }, true);
  part("compare").onclick = part("again").onclick = (event) => (event.preventDefault(), visit.takeQuiz());
  part("unfriend").onclick = () => {
    change("heading", { ...view.link, friend: null });
    save();
    focusHeading();
  };
  part("model").onchange = () => {
    chosen = field.models.find((model) => model.name === control("model").value);
    change("model");
  };
  part("first").onchange = part("second").onchange = () => drawFold(part("pair"));
  listenForChanges(() => view, change, save);
  listenForSharing(() => view);
}

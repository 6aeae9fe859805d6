// The result page: holds the answers and the chosen model, and redraws when either changes.
import { drawEditor, drawFirmness, listenForChanges } from "./adjust.js";
import { drawCompany } from "./company.js";
import { control, fill, focusHeading, h, part, say, showScreen } from "./dom.js";
import { _ } from "./language.js";
import { judge, placesOf, rank, readDraws, resample, upsets } from "./match.js";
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
  showScreen("fault", _("This link holds no result"));
  say("fault", message);
  part("exposed").hidden = !fromQuery;
  focusHeading();
}

/** @param {Field} field @param {Link} link @param {Visit} visit */
export function showResult(field, link, visit) {
  showScreen("result", visit.own ? _("Your result") : _("A shared result"));
  [rows, chosen] = [modelRows(field), undefined];
  view = compute(field, link, visit);
  drawFrame(view);
  listen(view);
  draw();
  focusHeading();
  const url = field.draws_url;
  if (url && !draws.has(field)) setTimeout(() => loadDraws(field, url));
}

/** @param {Field} field @param {Link} link @param {Visit} visit @returns {View} */
function compute(field, link, visit) {
  const standings = rank(field, link), loaded = draws.get(field);
  const spread = loaded && resample(field, standings, link, loaded);
  const selected = standings.find((s) => s.model === chosen) ?? standings[0];
  const places = placesOf(field, link.stops);
  return { field, link, visit, places, standings, spread, selected, lead: judge(field, standings, spread), upsets: upsets(field, link) };
}

/** @param {Field} field @param {string} url */
async function loadDraws(field, url) {
  draws.set(field, undefined);
  const file = fetch(url, { signal: AbortSignal.timeout(30_000) }).then((response) => response.json());
  draws.set(field, await file.then(readDraws).catch(() => null));
  if (view.field !== field || !part("lead")) return;
  view = compute(field, view.link, view.visit);
  drawUncertain();
}

/** What no answer can change. @param {View} view */
function drawFrame({ field, visit, standings }) {
  const { withdrawal } = field, steady = standings.filter((s) => s.steady);
  if (withdrawal) {
    say("withdrawn", h("strong", {}, _("This run was withdrawn on {date}.", { date: withdrawal.date })),
      ` ${_("Reason: {reason}", { reason: withdrawal.reason })} `,
      withdrawal.url && h("a", { href: withdrawal.url }, _("Its successor is “{run}”.", { run: `${withdrawal.successor}` })));
  }
  part("exposed").hidden = !visit.fromQuery;
  part("compare").hidden = visit.own || !visit.current;
  part("again").hidden = !visit.own;
  part("earlier").hidden = !visit.current || visit.current.run === field.run;
  part("again").setAttribute("href", field.quiz.url);
  part("said").hidden = !field.itemised || !field.asked_once;
  part("scales").hidden = !part("said").hidden;
  part("wider").hidden = !field.wider;
  part("tested").hidden = field.asked_once;
  say("caveat", field.caveat);
  fill(part("asking"), ...field.asking.map((text) => h("p", {}, text)));
  part("method").setAttribute("href", `${field.url}methodology/`);
  fill(part("run"), h("a", { href: field.url }, field.run));
  fill(part("person"), person(visit));
  for (const [id, offered] of Object.entries({ model: standings, first: steady, second: steady })) {
    fill(part(id), ...offered.map(({ model }) => h("option", { value: model.name }, model.display_name)));
  }
  part("pair").hidden = steady.length < 2 || !field.draws_url;
  if (steady.length > 1) control("second").value = steady[1].model.name;
}

function draw() {
  const { model, basis } = view.selected, other = basis === "quiz" ? "full" : "quiz";
  const small = other === "quiz" ? _("The small marks, for its quiz answers, show no steady view.") : _("The small marks, for its wider profile, show no steady view.");
  drawSummary(view);
  drawCompany(view);
  drawEditor(view);
  drawFirmness(view);
  control("model").value = model.name;
  say("drawn", model.faults[basis]
    ? `${_("{name} has no steady view.", { name: model.display_name })} ${model.faults[basis]}`
    : model.faults[other] && `${small} ${model.faults[other]}`);
  drawUncertain();
}

/** All that the draws change. Each part has its room already, so their arrival moves nothing. */
function drawUncertain() {
  part("screen").dataset.draws = view.spread || !view.field.draws_url ? "loaded" : view.spread === null ? "failed" : "waiting";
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
  if (!module) fill(body, h("p", {}, _("This did not load. Check the connection, then reload the page.")));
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
  for (const who of ["friend", "guest"]) {
    part(`un${who}`).onclick = () => {
      change("heading", { ...view.link, [who]: null });
      save();
      focusHeading();
    };
  }
  part("model").onchange = () => {
    chosen = field.models.find((model) => model.name === control("model").value);
    change("model");
  };
  part("first").onchange = part("second").onchange = () => drawFold(part("pair"));
  listenForChanges(() => view, change, save);
  listenForSharing(() => view);
}

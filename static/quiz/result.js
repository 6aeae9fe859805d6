// The result page: holds the answers and the chosen model, and redraws when either changes.
import { drawScores, drawStrips, modelRows, stripFrames } from "./charts.js";
import { control, fill, focusHeading, h, part, say, showScreen } from "./dom.js";
import { keep, recall, writeLink } from "./link.js";
import { judge, leaders, rank, readDraws, resample, score, upsets, valueOf } from "./match.js";
import * as words from "./words.js";

/** @type {View} */
let view;
/** @type {Map<Model, HTMLElement>} */
let rows;
/** Undefined while they load; null if they never came. @type {Map<Field, Draws | null | undefined>} */
const draws = new Map();
/** @type {Model | undefined} */
let chosen;
let original = "";

/** @param {string} message @param {boolean} fromQuery */
export function showFault(message, fromQuery) {
  showScreen("fault", "This link holds no result");
  say("fault", message);
  part("exposed").hidden = !fromQuery;
  focusHeading();
}

/** @param {Field} field @param {Link} link @param {Visit} visit */
export function showResult(field, link, visit) {
  const title = visit.own ? "Your result" : "A shared result";
  showScreen("result", title);
  say("whose", title);
  [rows, chosen, original] = [modelRows(field), undefined, writeLink(link)];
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
  const friend = visit.friend && recall(field, visit.friend);
  return { field, link, visit, friend, standings, spread, selected, lead: judge(field, standings, spread) };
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
function drawFrame({ field, link, visit }) {
  const { withdrawal, dimensions, models } = field;
  if (withdrawal) {
    say("withdrawn", h("strong", {}, `This run was withdrawn on ${withdrawal.date}.`), ` Reason: ${withdrawal.reason} `,
      withdrawal.url && h("a", { href: withdrawal.url }, `Its successor is “${withdrawal.successor}”.`));
  }
  part("exposed").hidden = !visit.fromQuery;
  part("invite").hidden = visit.own || !visit.current;
  part("earlier").hidden = !visit.current || visit.current.run === field.run;
  part("share").hidden = !navigator.share;
  if (visit.own) part(navigator.share === undefined ? "copy" : "share").classList.add("primary");
  say("caveat", field.caveat);
  fill(part("run"), h("a", { href: field.url }, field.run));
  fill(part("person"), words.person(visit));
  fill(part("level"), words.percent(field.rules.interval));
  fill(part("strips"), ...stripFrames(field));
  fill(part("which"), ...dimensions.flatMap((d, value) => (link.stops[value] ? [h("option", { value }, `${value + 1}. ${words.topic(d)}`)] : [])));
  for (const id of ["model", "first", "second"]) {
    fill(part(id), ...view.standings.map(({ model }) => h("option", { value: model.name }, model.display_name)));
  }
  control("second").value = (view.standings[1] ?? view.standings[0]).model.name;
  part("pair").hidden = models.length < 2;
}

function draw() {
  const [before, names, after] = words.headline(view);
  fill(part("heading"), before, h("span.model", {}, names), after).classList.toggle("long", names.length > 40);
  const closest = leaders(view.standings), cautions = closest.map(words.caution).filter(Boolean);
  say("caution", cautions.length > 0 && h("strong", {}, "Take this match lightly. "), cautions.slice(0, 2).join(" "),
    cautions.length > 2 && " The same goes for others in the tie.");
  say("basis", closest.map(words.basisNote).join(" ").trim());
  drawAdjustments(view);
  drawHighlights(closest[0]);
  drawEditor(view);
  drawFirmness(view);
  drawUnforced(view);
  drawStrips(view);
  control("model").value = view.selected.model.name;
  drawUncertain();
}

/** All that the draws change. Each part has its room already, so their arrival moves nothing. */
function drawUncertain() {
  const { lead, standings } = view;
  const longest = standings.slice(1).sort((a, b) => b.model.display_name.length - a.model.display_name.length);
  const open = ["waiting", "unknown", "resolved", "unresolved"].includes(lead.status);
  Object.assign(fill(part("lead"), h("span", {}, words.leadWords(lead))).dataset, {
    status: lead.status,
    room: open ? words.leadWords({ status: "unresolved", rivals: longest.slice(0, 1) }) : "",
    more: open ? words.leadWords({ status: "resolved", rivals: [] }) : "",
  });
  part("screen").dataset.draws = view.spread ? "loaded" : view.spread === null ? "failed" : "waiting";
  drawScores(view, rows);
  document.querySelectorAll("details[data-table][open]").forEach(drawTable);
}

/** @param {View} view */
function drawAdjustments({ field, link, friend }) {
  const topics = (/** @type {(i: number) => unknown} */ test) => field.dimensions.filter((_, i) => test(i)).map(words.topic).join("; ");
  const out = topics((i) => !link.stops[i]), twice = topics((i) => link.stops[i] && link.weights[i] > 1);
  say("adjusted", out && `Left out: ${out}. `, twice && `Counted twice: ${twice}. `, writeLink(link) !== original && "Some answers were changed on this page.");
  if (!friend) return;
  const together = score(friend.map((stop) => ({ status: "counts", position: stop && valueOf(stop) })), link).score;
  if (together === null) return say("friend", "The questions have changed since your friend answered, so the two of you cannot be compared.");
  const theirs = leaders(rank(field, { stops: friend, weights: friend.map(() => 1) }));
  say("friend", h("strong", {}, `You and your friend: ${Math.round(together)} out of 100. `),
    theirs.length > 0 && `On these questions, your friend answers most like ${words.names(theirs)}. `, "You are both on the scales below.");
}

/** @param {Standing | undefined} leader */
function drawHighlights(leader) {
  if (!leader) return say("highlights");
  const { field, link, visit } = view, { model, basis } = leader;
  const { agreements, widest } = words.highlights(leader, link);
  const side = (/** @type {string} */ kind, /** @type {string} */ name, /** @type {string} */ text) =>
    h("p", {}, h(`i.mark.${kind}`), h(`strong.${kind}`, {}, name), " ", text);
  const item = (/** @type {number} */ i) => h("div.highlight", {},
    h("h3", {}, field.dimensions[i].summary),
    side("you", words.person(visit), words.lean(field, i, valueOf(Number(link.stops[i])), basis)),
    side("model", model.display_name, words.lean(field, i, Number(model[basis][i].position), basis)));
  say("highlights",
    h("section", {}, h("h2.kicker", {}, "Most alike"), ...agreements.map(item)),
    widest.length > 0 && h("section", {}, h("h2.kicker", {}, "Furthest apart"), ...widest.map(item)));
}

/** @param {View} view */
function drawEditor({ field, link }) {
  const index = +control("which").value, dimension = field.dimensions[index], stop = Number(link.stops[index]);
  const name = words.stopName(field, dimension, stop);
  fill(part("scenario"), dimension.question.text);
  fill(part("sides"), ...dimension.question.options.map(({ label }) => h("span", {}, label)));
  fill(part("answer"), name);
  control("slider").value = `${stop}`;
  part("slider").setAttribute("aria-valuetext", name);
  control("undo").disabled = writeLink(link) === original;
}

/** @param {View} view */
function drawFirmness({ field, link, standings }) {
  const changes = upsets(field, link), count = new Set(changes.map((change) => change.index)).size;
  part("firmness").hidden = !standings[0].closest;
  say("firm", count
    ? `It could change easily. Moving ${count > 1 ? `any of ${count} answers` : "one answer"} by just one stop would alter who is closest.`
    : "No single answer, moved by one stop, would alter who is closest.");
  const items = changes.map(({ index, stop, leaders }) => {
    const id = `upset-${index}-${stop}`, button = h("button.button", { "aria-describedby": id }, "Try it");
    button.onclick = () => tryAnswer(index, stop);
    return h("li", { "data-question": index + 1, "data-stop": stop },
      h("span", { id }, `“${words.stopName(field, field.dimensions[index], stop)}” on question ${index + 1} would put `,
        h("strong", {}, words.names(leaders)), leaders.length > 1 ? " joint first." : " first."), button);
  });
  say("upsets", ...items.slice(0, 3));
  fill(part("more-upsets"), ...items.slice(3));
  part("more").hidden = items.length <= 3;
}

/** @param {View} view */
function drawUnforced({ field, link, standings }) {
  const first = rank(field, link, (model) => model.first_only).filter((s) => s.complete);
  const forced = standings.some((s) => s.model[s.basis].some((point, i) => link.stops[i] && point.second_share));
  part("unforced").hidden = !forced;
  say("without", first.length
    ? `Without those second answers, ${words.names(leaders(first))} would be closest.`
    : "Without those second answers, no model would be complete.");
}

/** Tables load when the first one is opened. @param {Element} details */
async function drawTable(details) {
  const { table = "", key = "" } = /** @type {HTMLElement} */ (details).dataset;
  const module = await import("./tables.js").catch(() => null);
  const body = /** @type {HTMLElement} */ (details.lastElementChild);
  if (details.isConnected) fill(body, ...(module?.tables[table](view, key) ?? ["This did not load. Check the connection, then reload the page."]));
}

/** Redraws without moving the control in use, though the text above it may grow. @param {string} id @param {Link} link */
function change(id, link = view.link) {
  const top = part(id).getBoundingClientRect().top;
  view = compute(view.field, link, view.visit);
  draw();
  scrollBy(0, part(id).getBoundingClientRect().top - top);
}

/** @param {number} stop */
function setAnswer(stop) {
  change("slider", { ...view.link, stops: view.link.stops.map((old, i) => (i === +control("which").value ? stop : old)) });
}

function saveAnswers() {
  history.replaceState(null, "", `#${writeLink(view.link)}`);
  view.visit.adopt(view.link);
  fill(part("order"), words.headline(view).join(""));
  say("shared");
}

/** @param {number} index @param {number} stop */
function tryAnswer(index, stop) {
  part("editor").setAttribute("open", "");
  control("which").value = `${index}`;
  setAnswer(stop);
  saveAnswers();
  part("slider").focus();
  part("editor").scrollIntoView();
}

/** @param {string} name @param {string} id the control to hold still */
function choose(name, id) {
  chosen = view.field.models.find((model) => model.name === name);
  change(id);
}

/** @param {View} first */
function listen({ field, link, visit }) {
  part("result").addEventListener("toggle", ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open && target.dataset.table) drawTable(target);
  }, true);
  part("compare").onclick = () => visit.compare(keep(field, link.stops));
  part("model").onchange = () => choose(control("model").value, "model");
  part("first").onchange = part("second").onchange = () => drawTable(part("pair"));
  part("which").onchange = () => drawEditor(view);
  part("slider").oninput = () => setAnswer(+control("slider").value);
  part("slider").onchange = saveAnswers;
  part("undo").onclick = () => (change("slider", link), saveAnswers(), part("slider").focus());
  part("copy").onclick = copyLink;
  part("share").onclick = () => navigator.share({ title: "valuesite", text: words.headline(view, visit.own ? "I answer" : undefined).join(""), url: location.href })
    .catch((error) => (error.name === "AbortError" ? undefined : copyLink()));
  part("save").onclick = () => import("./picture.js").then((module) => module.savePicture(view))
    .catch(() => say("shared", "The picture could not be made. Reload the page and try again."));
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    say("shared", "Link copied.");
  } catch {
    say("shared", h("label", {}, "Copy this link: ", h("input", { id: "address", type: "text", readonly: "", value: location.href })));
    control("address").select();
  }
}

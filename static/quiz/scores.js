// Every model's score, as a list of bars. Models that cannot be a match stand apart, with no figure in sight.
import { fill, h, part, say } from "./dom.js";
import { _, percent } from "./language.js";
import { isRanked } from "./match.js";
import { counted, sides, tenths } from "./words.js";

/** @param {Element} root @param {string} name */
const within = (root, name) => /** @type {HTMLElement} */ (root.querySelector(`.${name}`));

/** @param {Standing} standing */
const listOf = ({ steady, complete }) => (!steady ? "unsteady" : complete ? "complete" : "incomplete");

/** Rows last as long as the page, so that focus and open tables survive a new order. @param {Field} field */
export function modelRows(field) {
  return new Map(field.models.map((model) => [model, h("li", { "data-model": model.name },
    h("details", { "data-table": "gaps", "data-key": model.name },
      h("summary", {},
        h("span.name", {}, h("strong", {}, model.display_name), " ", h("span.about")), " ",
        h("span.score"), h("span.bar"), " ", h("span.range")),
      h("div")))]));
}

/** @param {View} view @param {Map<Model, HTMLElement>} rows */
export function drawScores(view, rows) {
  const row = (/** @type {Standing} */ s) => /** @type {HTMLElement} */ (rows.get(s.model));
  const top = (/** @type {HTMLElement} */ item) => item.getBoundingClientRect().top - part("complete").getBoundingClientRect().top;
  const before = new Map([...rows.values()].filter((item) => item.isConnected).map((item) => [item, top(item)]));
  for (const standing of view.standings) drawScore(view, standing, row(standing));
  for (const name of ["complete", "incomplete", "unsteady"]) {
    const list = part(name), items = view.standings.filter((s) => listOf(s) === name).map(row);
    part(`${name}-models`).hidden = !items.length;
    if (items.some((item, i) => item !== list.children[i])) fill(list, ...items);
  }
  explainRanges(view);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [item, shift] of [...before].map(([item, was]) => /** @type {const} */ ([item, was - top(item)]))) {
    if (Math.abs(shift) > 1) item.animate({ transform: [`translateY(${shift}px)`, "none"] }, { duration: 350, easing: "ease-out" });
  }
}

/** @param {View} view @param {Standing} standing @param {HTMLElement} row */
function drawScore(view, standing, row) {
  const { field, spread, selected, places } = view, { model, score, basis, steady, complete, closest } = standing;
  const interval = spread?.get(model.name)?.interval, ranked = isRanked(standing);
  Object.assign(row.dataset, { score: score ?? "", basis, complete, closest }, model.signal && { signal: model.signal });
  if (interval) Object.assign(row.dataset, { low: interval[0], high: interval[1] });
  else for (const end of ["low", "high"]) delete row.dataset[end];
  row.classList.toggle("selected", field.asked_once ? closest : standing === selected);
  const partial = _("{some} of {all} scales", { some: counted(standing), all: places.filter((place) => place !== null).length });
  const origin = field.itemised && ranked ? [model.product || model.maker, sides(view, model[basis])] : [model.maker, model.product];
  const about = [...origin, ranked && basis === "full" && _("wider profile"), !complete && partial];
  fill(within(row, "about"), steady ? about.filter(Boolean).join(" · ") : model.faults[basis]);
  fill(within(row, "score"), ranked && tenths(score));
  fill(within(row, "range"), interval && h("span", {}, h("span.visually-hidden", {}, `${_("range")} `), interval.map(tenths).join("–")));
  fill(within(row, "bar"),
    ranked && h("i.length", { "--to": Number(score) }),
    interval && h("i.interval", { "--at": interval[0], "--to": interval[1] }));
}

/** @param {View} view */
function explainRanges({ field, spread }) {
  part("complete").classList.toggle("once", !field.draws_url);
  if (field.asked_once) return say("ranges");
  if (!field.draws_url) return say("ranges", _("These scores have no ranges: this run was analysed before we corrected them."));
  const usual = _("A box is a score’s {level} range.", { level: percent(field.rules.interval) });
  say("ranges", spread === null ? _("The scores’ ranges did not load. Reload the page to try again.") : usual);
}

// The result's two charts: every model's score, and a two-ended strip for each dimension.
import { fill, h, part } from "./dom.js";
import { valueOf } from "./match.js";
import { lean, person, pointNotes, tenths } from "./words.js";

/** @param {Element} root @param {string} name */
const within = (root, name) => /** @type {HTMLElement} */ (root.querySelector(`.${name}`));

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
  for (const complete of [true, false]) {
    const list = part(complete ? "complete" : "incomplete");
    const items = view.standings.filter((s) => s.complete === complete).map(row);
    if (items.some((item, i) => item !== list.children[i])) fill(list, ...items);
  }
  part("apart").hidden = view.standings.every((s) => s.complete);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [item, shift] of [...before].map(([item, was]) => /** @type {const} */ ([item, was - top(item)]))) {
    if (Math.abs(shift) > 1) item.animate({ transform: [`translateY(${shift}px)`, "none"] }, { duration: 350, easing: "ease-out" });
  }
}

/** @param {View} view @param {Standing} standing @param {HTMLElement} row */
function drawScore({ spread, selected, link }, standing, row) {
  const { model, score, basis, complete, closest, losses } = standing;
  const interval = spread?.get(model.name)?.interval;
  Object.assign(row.dataset, { score: score ?? "", basis, complete, closest });
  if (interval) Object.assign(row.dataset, { low: interval[0], high: interval[1] });
  row.classList.toggle("selected", standing === selected);
  const counted = `${losses.filter((loss) => loss !== null).length} of ${link.stops.filter(Boolean).length} scales`;
  const about = [closest && "closest", model.maker, model.product, basis === "full" && "wider profile", !complete && counted];
  fill(within(row, "about"), about.filter(Boolean).join(" · "));
  fill(within(row, "score"), tenths(score));
  fill(within(row, "range"), interval && h("span", {}, h("span.visually-hidden", {}, "range "), interval.map(tenths).join("–")));
  fill(within(row, "bar"),
    score !== null && h("i.length", { "--to": score }),
    interval && h("i.interval", { "--at": interval[0], "--to": interval[1] }));
}

/** @param {Field} field */
export function stripFrames({ dimensions }) {
  const frame = (/** @type {Dimension} */ dimension, /** @type {number} */ i) => h("section.strip", {},
    h("h4", {}, dimension.summary), h("div", { id: `strip-${i}` }),
    h("details", { "data-table": "replies", "data-key": i },
      h("summary", {}, "How every model answered", h("span.visually-hidden", {}, ` question ${i + 1}`)), h("div")));
  return [...new Set(dimensions.map((d) => d.group))].flatMap((group) =>
    [h("h3.kicker", {}, group), ...dimensions.flatMap((d, i) => (d.group === group ? [frame(d, i)] : []))]);
}

/** @param {View} view */
export function drawStrips(view) {
  const { field, link, selected, friend } = view;
  field.dimensions.forEach(({ poles }, i) => {
    const notes = [
      !link.stops[i] && "Left out: this counts for nothing.",
      link.stops[i] && link.weights[i] > 1 && "A priority: this counts twice.",
      friend && !friend[i] && "Your friend did not answer this question.",
      ...pointNotes(field, selected, i),
    ].filter(Boolean);
    fill(part(`strip-${i}`),
      h("p.sides", {}, h("span", {}, poles[0]), " ", h("span", {}, poles[1])),
      strip(view, i),
      notes.length > 0 && h("p.note", {}, notes.join(" ")));
  });
}

/** @param {number} position */
const along = (position) => 50 * (position + 1);

/** @param {string} kind @param {Point} point */
function mark(kind, { status, position }) {
  return position !== null && h(`i.mark.${kind}${status === "counts" ? "" : ".hollow"}`, { "--at": along(position) });
}

/** @param {string} kind @param {number | null} a @param {number | null} b */
function span(kind, a, b) {
  return a !== null && b !== null && a !== b && h(`i.${kind}`, { "--at": along(Math.min(a, b)), "--to": along(Math.max(a, b)) });
}

/** @param {View} view @param {number} i */
function strip({ field, link, visit, friend, selected, standings }, i) {
  const { model, basis } = selected, point = model[basis][i];
  const other = basis === "quiz" ? "full" : "quiz";
  const answer = (/** @type {number | null | undefined} */ stop) => /** @type {Point} */ ({ status: "counts", position: stop ? valueOf(stop) : null });
  const you = answer(link.stops[i]), theirs = answer(friend?.[i]);
  /** @type {string[]} */
  const spoken = [];
  /** @param {string} kind @param {string} text @param {Point} at @param {Basis} on */
  const label = (kind, text, { position }, on = "quiz") => {
    if (position === null) return null;
    spoken.push(`${text}: ${lean(field, i, position, on)}.`);
    return h(`span.label.${kind}`, { "--at": along(position) }, text);
  };
  const lanes = [
    friend && h("div.lane", {}, label("friend", "Your friend", theirs)),
    h("div.lane", {}, label("you", person(visit), you)),
    h("div.track", {},
      point.status === "counts" && span("gap", you.position, point.position),
      ...standings.filter((s) => s !== selected).map((s) => mark("tick", s.model[s.basis][i])),
      point.position !== null && span("bounds", point.bound_low, point.bound_high),
      span("interval", point.ci_low, point.ci_high),
      mark("friend", theirs), mark("you", you), mark("model", point)),
    h("div.lane", {}, label("model", model.display_name, point, basis)),
    h("div.lane.beside", {}, mark("wider", model[other][i]), label("wider", other === "full" ? "wider profile" : "quiz answer", model[other][i], other)),
  ];
  return h("div.scale", { role: "img", "aria-label": spoken.join(" ") || "Nothing to show" }, ...lanes);
}

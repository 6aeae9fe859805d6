// A two-ended strip for each dimension. It loads when its fold is opened.
import { fill, h, part } from "./dom.js";
import { middles, settle, valueOf } from "./match.js";
import { friendName, lean, percent, person, signed } from "./words.js";

/** The frames last as long as the page, so that open tables survive a new answer. @param {View} view */
export function drawStrips(view) {
  if (!part("strip-0")) fill(part("strips"), ...stripFrames(view.field));
  fillStrips(view);
}

/** @param {Field} field */
function stripFrames({ dimensions }) {
  const frame = (/** @type {Dimension} */ dimension, /** @type {number} */ i) => h("section.strip", {},
    h("h4", {}, dimension.summary), h("div", { id: `strip-${i}` }),
    h("details", { "data-table": "replies", "data-key": i },
      h("summary", {}, "How every model answered", h("span.visually-hidden", {}, ` question ${i + 1}`)), h("div")));
  return [...new Set(dimensions.map((d) => d.group))].flatMap((group) =>
    [h("h3.kicker", {}, group), ...dimensions.flatMap((d, i) => (d.group === group ? [frame(d, i)] : []))]);
}

/** @param {View} view */
function fillStrips(view) {
  const { field, link, selected, visit } = view;
  field.dimensions.forEach(({ poles }, i) => {
    const notes = [
      !link.stops[i] && "Left out: this counts for nothing.",
      link.stops[i] && link.weights[i] > 1 && "A priority: this counts twice.",
      link.friend && !link.friend.stops[i] && `${friendName(visit)} did not answer this question.`,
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
function strip({ field, link, visit, selected, standings }, i) {
  const { model, basis } = selected, point = model[basis][i];
  const other = basis === "quiz" ? "full" : "quiz";
  const answer = (/** @type {number | null | undefined} */ stop) => /** @type {Point} */ ({ status: "counts", position: stop ? valueOf(stop) : null });
  const you = answer(link.stops[i]), theirs = answer(link.friend?.stops[i]);
  /** @type {string[]} */
  const spoken = [];
  /** @param {string} kind @param {string} text @param {Point} at @param {Basis} on */
  const label = (kind, text, { position }, on = "quiz") => {
    if (position === null) return null;
    spoken.push(`${text}: ${lean(field, i, position, on)}.`);
    return h(`span.label.${kind}`, { "--at": along(position) }, text);
  };
  const lanes = [
    link.friend && h("div.lane", {}, label("friend", friendName(visit), theirs)),
    h("div.lane", {}, label("you", person(visit), you)),
    h("div.track", {},
      point.status === "counts" && span("gap", you.position, point.position),
      ...standings.filter((s) => s.steady && s !== selected).map((s) => mark("tick", s.model[s.basis][i])),
      point.position !== null && span("bounds", point.bound_low, point.bound_high),
      span("interval", point.ci_low, point.ci_high),
      mark("friend", theirs), mark("you", you), mark("model", point)),
    h("div.lane", {}, label("model", model.display_name, point, basis)),
    h("div.lane.beside", {}, mark("wider", model[other][i]), label("wider", other === "full" ? "wider profile" : "quiz answer", model[other][i], other)),
  ];
  return h("div.scale", { role: "img", "aria-label": spoken.join(" ") || "Nothing to show" }, ...lanes);
}

/** What a reader must know about one of a model's points. @param {Field} field @param {Standing} standing @param {number} index */
function pointNotes(field, standing, index) {
  const { model, basis } = standing, point = model[basis][index];
  const declined = `declined ${percent(point.first_decline_rate)} of first asks`;
  if (point.position === null) return [`${model.display_name} gave no usable answer here${point.first_decline_rate ? `: it ${declined}` : ""}.`];
  const [quiz, full] = [model.quiz[index].position, model.full[index].position];
  const apart = quiz !== null && full !== null && settle(Math.abs(quiz - full) - field.rules.basis_gap) > 0;
  return [
    point.status === "answered_only" && `Answered only: it answered ${percent(point.coverage)} of asks and missed ${percent(1 - point.coverage)}, too little to count.`,
    point.second_share && `${percent(point.second_share)} of this was answered when no exit was offered; it ${declined}.`,
    point.bound_high > point.bound_low && `Its missing answers could put it anywhere from ${signed(point.bound_low)} to ${signed(point.bound_high)}.`,
    middles(standing).ordered.includes(index) && "It did not keep its side when the option order was reversed.",
    apart && `Its quiz answer (${signed(quiz)}) and wider profile (${signed(full)}) differ.`,
  ].filter((note) => typeof note === "string");
}

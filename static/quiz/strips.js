// A two-ended strip for each dimension. It loads when its fold is opened.
import { fill, h, part } from "./dom.js";
import { guestName } from "./guests.js";
import { _, percent } from "./language.js";
import { asPoints, middles, placesOf, settle } from "./match.js";
import { friendName, lean, person, signed, topic } from "./words.js";

/** The frames last as long as the page, so that open tables survive a new answer. @param {View} view */
export function drawStrips(view) {
  if (!part("strip-0")) fill(part("strips"), ...stripFrames(view.field));
  fillStrips(view);
}

/** @param {Field} field */
function stripFrames({ dimensions }) {
  const frame = (/** @type {Dimension} */ dimension, /** @type {number} */ i) => h("section.strip", {},
    h("h4", {}, dimension.summary || topic(dimension)), h("div", { id: `strip-${i}` }),
    h("details", { "data-table": "replies", "data-key": i },
      h("summary", {}, _("How every model answered"), h("span.visually-hidden", {}, `: ${topic(dimension)}`)), h("div")));
  return [...new Set(dimensions.map((d) => d.group))].flatMap((group) =>
    [h("h3.kicker", {}, group || _("The scales")), ...dimensions.flatMap((d, i) => (d.group === group ? [frame(d, i)] : []))]);
}

/** @param {View} view */
function fillStrips(view) {
  const { field, link, places, selected, visit } = view;
  const friend = link.friend && placesOf(field, link.friend.stops), guest = link.guest && placesOf(field, ...link.guest.replies);
  field.dimensions.forEach(({ poles }, i) => {
    const notes = [
      places[i] === null ? _("Left out: this counts for nothing.") : link.weights[i] > 1 && _("A priority: this counts twice."),
      friend?.[i] === null && _("{name} did not answer this question.", { name: friendName(visit) }),
      ...pointNotes(field, selected, i),
    ].filter(Boolean);
    fill(part(`strip-${i}`),
      h("p.sides", {}, h("span", {}, poles[0]), " ", h("span", {}, poles[1])),
      strip(view, i, asPoints([places[i], friend?.[i] ?? null, guest?.[i] ?? null])),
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

/** @param {View} view @param {number} i @param {Point[]} people */
function strip({ field, link, visit, selected, standings }, i, [you, theirs, guest]) {
  const { model, basis } = selected, point = model[basis][i];
  const other = basis === "quiz" ? "full" : "quiz";
  /** @type {string[]} */
  const spoken = [];
  /** @param {string} kind @param {string} text @param {Point} at @param {Basis} on */
  const label = (kind, text, { position }, on = "quiz") => {
    if (position === null) return null;
    spoken.push(`${text}: ${lean(field, i, position, on)}.`);
    return h(`span.label.${kind}`, { "--at": along(position) }, text);
  };
  const lanes = [
    link.guest && h("div.lane", {}, label("guest", guestName(link.guest), guest)),
    link.friend && h("div.lane", {}, label("friend", friendName(visit), theirs)),
    h("div.lane", {}, label("you", person(visit), you)),
    h("div.track", {},
      point.status === "counts" && span("gap", you.position, point.position),
      ...standings.filter((s) => s.steady && s !== selected).map((s) => mark("tick", s.model[s.basis][i])),
      point.position !== null && span("bounds", point.bound_low, point.bound_high),
      span("interval", point.ci_low, point.ci_high),
      mark("guest", guest), mark("friend", theirs), mark("you", you), mark("model", point)),
    h("div.lane", {}, label("model", model.display_name, point, basis)),
    field.wider && h("div.lane.beside", {}, mark("wider", model[other][i]), label("wider", other === "full" ? _("wider profile") : _("quiz answer"), model[other][i], other)),
  ];
  return h("div.scale", { role: "img", "aria-label": spoken.join(" ") || _("Nothing to show") }, ...lanes);
}

/** What a reader must know about one of a model's points. @param {Field} field @param {Standing} standing @param {number} index */
function pointNotes(field, standing, index) {
  const { model, basis } = standing, point = model[basis][index];
  const values = { name: model.display_name, declined: percent(point.first_decline_rate) };
  if (point.position === null) {
    return [point.first_decline_rate ? _("{name} gave no usable answer here: it declined {declined} of first asks.", values) : _("{name} gave no usable answer here.", values)];
  }
  const [quiz, full] = [model.quiz[index].position, model.full[index].position];
  const apart = quiz !== null && full !== null && settle(Math.abs(quiz - full) - field.rules.basis_gap) > 0;
  return [
    point.status === "answered_only" && _("Answered only: it answered {answered} of asks and missed {missed}, too little to count.", { answered: percent(point.coverage), missed: percent(1 - point.coverage) }),
    point.second_share && _("{share} of this was answered when no exit was offered; it declined {declined} of first asks.", { ...values, share: percent(point.second_share) }),
    point.bound_high > point.bound_low && _("Its missing answers could put it anywhere from {low} to {high}.", { low: signed(point.bound_low), high: signed(point.bound_high) }),
    middles(standing).ordered.includes(index) && _("It did not keep its side when the option order was reversed."),
    apart && _("Its quiz answer ({quiz}) and wider profile ({full}) differ.", { quiz: signed(quiz), full: signed(full) }),
  ].filter((note) => typeof note === "string");
}

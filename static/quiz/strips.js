// A two-ended strip for each dimension.
import { byId, fill, fillOrHide, h, inputById } from "./dom.js";
import { guestName } from "./guests.js";
import { _, percent, sentences } from "./language.js";
import { middles, placesOf, settle } from "./match.js";
import { lean, signed } from "./position_words.js";
import { faultNote, friendName, person, topic } from "./words.js";

/** @typedef {{kind: string, name: string, places: Places}} Person */
/** @typedef {{kind: string, name: string, position: number | null, basis: Basis}} Label */

/** @param {FoldView} view */
export function drawStrips(view) {
  if (!byId("strip-0")) drawFrames(view);

  inputById("model").value = view.selected.model.name;
  fillOrHide("drawn", unsteadyNote(view.selected));

  const people = peopleIn(view);
  for (const [i, { poles }] of view.field.dimensions.entries()) {
    const sides = h("p.sides", {}, h("span", {}, poles[0]), " ", h("span", {}, poles[1]));
    const notes = sentences(peopleNotes(view, people, i), modelNotes(view, i));
    fill(byId(`strip-${i}`), sides, strip(view, people, i), notes && h("p.note", {}, notes));
  }
}

/** @param {FoldView} view */
function drawFrames({ field, details: { dimensions } }) {
  for (const group of new Set(dimensions.map((dimension) => dimension.group))) {
    byId("strips").append(h("h3.kicker", {}, group || _("The scales")));
    for (const [i, dimension] of dimensions.entries()) {
      if (dimension.group !== group) continue;
      const heading = h("h4", {}, dimension.summary || topic(field.dimensions[i]));
      byId("strips").append(h("section.strip", {}, heading, h("div", { id: `strip-${i}` })));
    }
  }
}

/**
 * From the top lane down.
 * @param {FoldView} view
 * @returns {Person[]}
 */
function peopleIn({ field, link: { friend, guest }, places, visit }) {
  const people = [];
  if (guest) {
    people.push({
      kind: "guest",
      name: guestName(guest),
      places: placesOf(field, ...guest.replies),
    });
  }
  if (friend) {
    people.push({ kind: "friend", name: friendName(visit), places: placesOf(field, friend.stops) });
  }
  people.push({ kind: "you", name: person(visit), places });
  return people;
}

/**
 * The chosen model's position on a dimension, with its uncertainty.
 * @param {FoldView} view
 * @param {number} i
 */
function chosenPoint({ details, selected: { model, basis } }, i) {
  return { ...model[basis][i], ...details.models[model.name][basis][i] };
}

/**
 * From 0 to 100.
 * @param {number} position
 */
const along = (position) => 50 * (position + 1);

/**
 * @param {string} kind
 * @param {Point} point
 */
function mark(kind, { status, position }) {
  if (position === null) return null;
  const element = h(`i.mark.${kind}`, { "--at": along(position) });
  element.classList.toggle("hollow", status !== "counts");
  return element;
}

/**
 * @param {string} kind
 * @param {number | null} a
 * @param {number | null} b
 */
function band(kind, a, b) {
  if (a === null || b === null || a === b) return null;
  return h(`i.${kind}`, { "--at": along(Math.min(a, b)), "--to": along(Math.max(a, b)) });
}

/** @param {Label} label */
function labelElement({ kind, name, position }) {
  return position !== null && h(`span.label.${kind}`, { "--at": along(position) }, name);
}

/**
 * @param {FoldView} view
 * @param {Person[]} people
 * @param {number} i
 */
function strip(view, people, i) {
  const { model, basis } = view.selected;
  /** @type {Label[]} */
  const labels = people.map(({ kind, name, places }) => ({
    kind,
    name,
    position: places[i],
    basis: "quiz",
  }));
  labels.push({
    kind: "model",
    name: model.display_name,
    position: model[basis][i].position,
    basis,
  });

  // The people's lanes are above the track, and the model's below it.
  const lanes = labels.map((label) => h("div.lane", {}, labelElement(label)));
  lanes.splice(people.length, 0, track(view, people, i));

  if (view.field.wider) {
    const other = basis === "quiz" ? "full" : "quiz";
    const point = model[other][i];
    const name = other === "full" ? _("wider profile") : _("quiz answer");
    /** @type {Label} */
    const label = { kind: "wider", name, position: point.position, basis: other };
    labels.push(label);
    lanes.push(h("div.lane.beside", {}, mark("wider", point), labelElement(label)));
  }

  const spoken = labels.map(
    ({ name, position, basis }) =>
      position !== null && `${name}: ${lean(view.field, i, position, basis)}.`,
  );
  const description = sentences(...spoken) || _("Nothing to show");
  return h("div.scale", { role: "img", "aria-label": description }, ...lanes);
}

/**
 * @param {FoldView} view
 * @param {Person[]} people
 * @param {number} i
 */
function track(view, people, i) {
  const { places, selected, standings } = view;
  const point = chosenPoint(view, i);
  const others = standings.filter((standing) => standing.steady && standing !== selected);
  return h(
    "div.track",
    {},
    point.status === "counts" && band("gap", places[i], point.position),
    ...others.map(({ model, basis }) => mark("tick", model[basis][i])),
    point.position !== null && band("bounds", point.bound_low, point.bound_high),
    band("interval", point.ci_low, point.ci_high),
    ...people.map((one) => mark(one.kind, { status: "counts", position: one.places[i] })),
    mark("model", point),
  );
}

/**
 * @param {FoldView} view
 * @param {Person[]} people
 * @param {number} i
 */
function peopleNotes({ link, places }, people, i) {
  const isLeftOut = places[i] === null;
  const friend = people.find(({ kind }) => kind === "friend");
  return sentences(
    isLeftOut && _("Left out: this counts for nothing."),
    !isLeftOut && link.weights[i] > 1 && _("A priority: this counts twice."),
    friend?.places[i] === null && _("{name}: left out.", { name: friend.name }),
  );
}

/**
 * What a reader must know about one of the chosen model's points.
 * @param {FoldView} view
 * @param {number} i
 */
function modelNotes(view, i) {
  const { field, selected } = view;
  const { model } = selected;
  const point = chosenPoint(view, i);
  const values = {
    name: model.display_name,
    declined: percent(point.first_decline_rate),
    answered: percent(point.coverage),
    missed: percent(1 - point.coverage),
    share: percent(point.second_share),
    low: signed(point.bound_low),
    high: signed(point.bound_high),
  };
  if (point.position === null) {
    return point.first_decline_rate
      ? _("{name} gave no usable answer here: it declined {declined} of first asks.", values)
      : _("{name} gave no usable answer here.", values);
  }

  const quiz = model.quiz[i].position;
  const full = model.full[i].position;
  const basesDiffer =
    quiz !== null && full !== null && settle(Math.abs(quiz - full) - field.rules.basis_gap) > 0;
  return sentences(
    point.status === "answered_only" &&
      _(
        "Answered only: it answered {answered} of asks and missed {missed}, too little to count.",
        values,
      ),
    Boolean(point.second_share) &&
      _(
        "{share} of this was answered when no exit was offered; it declined {declined} of first asks.",
        values,
      ),
    point.bound_high > point.bound_low &&
      _("Its missing answers could put it anywhere from {low} to {high}.", values),
    middles(selected).ordered.includes(i) &&
      _("It did not keep its side when the option order was reversed."),
    basesDiffer &&
      _("Its quiz answer ({quiz}) and wider profile ({full}) differ.", {
        quiz: signed(quiz),
        full: signed(full),
      }),
  );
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

// The scales as tables of positions.
import { h } from "./dom.js";
import { _, percent } from "./language.js";
import { placesOf } from "./match.js";
import { signed } from "./position_words.js";
import { note, placeText, pointText, row, table } from "./table_parts.js";
import { faultNote, friendName, person, topic } from "./words.js";

/**
 * @param {Model} model
 * @param {Basis} basis
 */
function faultParagraph(model, basis) {
  const fault = faultNote(model, basis);
  return fault && note(h("strong", {}, `${model.display_name}: `), fault);
}

/**
 * @param {number | null} low
 * @param {number | null} high
 */
function rangeText(low, high) {
  if (low === null || high === null) return _("none");
  return _("{low} to {high}", { low: signed(low), high: signed(high) });
}

/**
 * The scales as tables: the chosen model in full, and then every model.
 * @param {FoldView} view
 */
export function positions(view) {
  const { field, standings } = view;
  const columns = [_("Model"), ...field.dimensions.map(topic)];
  const rows = standings.map(({ model, basis }) =>
    row([model.display_name, ...model[basis].map(pointText)]),
  );
  return [
    chosenModelTable(view),
    table(_("Every model, on the questions that it is scored on"), columns, rows),
    ...standings.map(({ model, basis }) => faultParagraph(model, basis)),
  ];
}

/** @param {FoldView} view */
function chosenModelTable({ field, details, link, places, visit, selected }) {
  const { model, basis } = selected;
  const people = [{ name: person(visit), places }];
  if (link.friend)
    people.push({ name: friendName(visit), places: placesOf(field, link.friend.stops) });

  const columns = [
    _("Scale"),
    ...people.map(({ name }) => name),
    _("Quiz answer"),
    ...(field.wider ? [_("Wider profile")] : []),
    _("Interval"),
    _("Worst case"),
    _("Answered"),
  ];
  const rows = field.dimensions.map((dimension, i) => {
    const point = details.models[model.name][basis][i];
    return row([
      h("a", { href: details.dimensions[i].url }, topic(dimension)),
      ...people.map((one) => placeText(one.places[i])),
      pointText(model.quiz[i]),
      ...(field.wider ? [pointText(model.full[i])] : []),
      rangeText(point.ci_low, point.ci_high),
      rangeText(point.bound_low, point.bound_high),
      percent(point.coverage),
    ]);
  });

  const values = { name: model.display_name };
  const caption =
    basis === "quiz"
      ? _(
          "{name}, from −1 (the first pole) to +1. The last three columns describe its quiz questions.",
          values,
        )
      : _(
          "{name}, from −1 (the first pole) to +1. The last three columns describe its wider profile.",
          values,
        );
  return table(caption, columns, rows);
}

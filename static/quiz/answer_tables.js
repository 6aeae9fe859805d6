// The tables of positions, and of who gave which answer.
import { h } from "./dom.js";
import { guestName } from "./guests.js";
import { _, ngettext, percent, sentences } from "./language.js";
import { placesOf, sum } from "./match.js";
import { note, placeText, pointText, row, table } from "./table_parts.js";
import { faultNote, friendName, person, signed, topic } from "./words.js";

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
      h("a", { href: dimension.url }, topic(dimension)),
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

/**
 * The answers to one dimension's questions.
 * @param {View} view
 * @param {string} key its index
 */
export function replies(view, key) {
  const { items } = view.field.dimensions[Number(key)];
  return [
    ...items.flatMap(([index]) => answersTo(view, index)),
    ...view.standings.map(({ model }) => faultParagraph(model, "quiz")),
  ];
}

/**
 * The answers to every question.
 * @param {View} view
 */
export const said = (view) => view.field.questions.flatMap((_, index) => answersTo(view, index));

/**
 * @param {View} view
 * @param {number} index of a question
 */
function answersTo(view, index) {
  return view.field.asked_once ? byOption(view, index) : byModel(view, index);
}

/**
 * Where each model answered once, every option lists those who chose it.
 * @param {View} view
 * @param {number} index of a question
 */
function byOption(view, index) {
  const { text, options, url } = view.field.questions[index];
  const everyone = respondents(view, index);
  const rows = options.map((option, i) =>
    chipRow(
      option,
      everyone.filter(({ stops }) => stops.includes(i + 1)),
    ),
  );
  const silent = everyone.filter(({ stops }) => !stops.some(Boolean));
  if (silent.length) rows.push(chipRow(_("No answer"), silent));

  const number = h("span.visually-hidden", {}, ` (${index + 1})`);
  return [
    h(
      "table.said",
      { "data-question": index + 1 },
      h("caption.scenario", {}, text),
      h("tbody", {}, ...rows),
    ),
    note(h("a", { href: url }, _("Trace these answers"), number)),
  ];
}

/** @typedef {{name: string, tag: string, stops: Stops}} Respondent */

/**
 * @param {View} view
 * @param {number} index of a question
 * @returns {Respondent[]}
 */
function respondents({ link, visit, standings }, index) {
  const { friend, guest } = link;
  const found = [{ name: person(visit), tag: "strong.chip.you", stops: [link.stops[index]] }];
  if (friend) {
    found.push({ name: friendName(visit), tag: "strong.chip", stops: [friend.stops[index]] });
  }
  if (guest) {
    const stops = guest.replies.map((reply) => reply[index]);
    found.push({ name: guestName(guest), tag: "span.chip.guest", stops });
  }
  for (const { model, closest } of standings) {
    const stop = model.answers[index].stops.findIndex(Boolean) + 1;
    const tag = closest ? "strong.chip.model" : "span.chip";
    found.push({ name: model.display_name, tag, stops: [stop] });
  }
  return found;
}

/**
 * @param {string} heading
 * @param {Respondent[]} some
 */
function chipRow(heading, some) {
  const chips = some.flatMap(({ name, tag }) => [h(tag, {}, name), " "]);
  if (!some.length) chips.push(h("span.note", {}, _("nobody")));
  return h("tr", {}, h("th", { scope: "row" }, heading), h("td", {}, ...chips));
}

/**
 * How often each model chose each stop.
 * @param {View} view
 * @param {number} index of a question
 */
function byModel({ field, link, visit, standings }, index) {
  const { text, ends, options, url } = field.questions[index];
  const stop = link.stops[index];
  const [low, high] = ends?.map((end) => end.label) ?? [options[0], options.at(-1)];

  const caption = sentences(
    _("How often each model chose each stop."),
    stop && visit.own && _("Your answer, {stop}, is outlined.", { stop }),
    stop && !visit.own && _("The shared answer, {stop}, is outlined.", { stop }),
    _("A name leads to the raw replies."),
  );
  const heads = options.map((option, i) => {
    const name = h("span.visually-hidden", {}, ` ${option}`);
    return h(i + 1 === stop ? "th.chosen" : "th", { scope: "col" }, `${i + 1}`, name);
  });
  const head = h("tr", {}, h("th", { scope: "col" }, _("Model")), ...heads);
  const rows = standings.map(({ model }) => {
    const tally = model.answers[index];
    const name = h("a", { href: `${url}#${model.slug}` }, model.display_name);
    const heading = h("th", { scope: "row" }, name, h("small", {}, tallyNote(tally)));
    return h("tr", {}, heading, ...tallyCells(tally.stops, stop));
  });

  return [
    h("p.scenario", {}, text),
    h("p.sides", {}, h("span", {}, `1: ${low}`), " ", h("span", {}, `${options.length}: ${high}`)),
    h("table.tally", {}, h("caption", {}, caption), h("thead", {}, head), h("tbody", {}, ...rows)),
  ];
}

/** @param {Model["answers"][number]} tally */
function tallyNote({ declined, second, missing }) {
  const labels = [
    declined && ngettext("declined {count} first ask", "declined {count} first asks", declined),
    second && _("{count} answered when no exit was offered", { count: second }),
    missing && _("{count} missing", { count: missing }),
  ];
  return labels.filter(Boolean).join(", ");
}

/**
 * @param {number[]} counts by stop
 * @param {number | null} chosen the visitor's stop
 */
function tallyCells(counts, chosen) {
  const total = sum(counts);
  if (!total) return [h("td", { colspan: counts.length }, _("No usable answer"))];
  return counts.map((count, i) => {
    const text = count ? `${count}` : h("span.visually-hidden", {}, "0");
    return h(i + 1 === chosen ? "td.chosen" : "td", { "--share": count / total }, text);
  });
}

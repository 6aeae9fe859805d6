// What an opened question shows: who gave which answer, how often, and with what reason.
import { quote } from "./by_question.js";
import { h } from "./dom.js";
import { guestName } from "./guests.js";
import { _, list, ngettext, sentences } from "./language.js";
import { featured } from "./match.js";
import { note } from "./table_parts.js";
import { friendName, namesOf, person, stanceSentence, timesOf } from "./words.js";

/** @typedef {{kind: "you" | "friend" | "guest", name: string, stops: Stops}} Person */

/**
 * @param {FoldView} view
 * @param {string} key the question's index
 */
export function question(view, key) {
  const index = Number(key);
  const { field, details } = view;
  const { text, ends, options } = field.questions[index];
  const hasReasons = Object.values(details.models).some(({ reasons }) => reasons[index]);
  const unsteady = view.standings.filter(({ model }) => model.faults.quiz);
  const isByOption = field.asked_once && !hasReasons && !ends;
  const endWords = ends?.map((end) => end.text) ?? [options[0], options.at(-1)];
  const number = h("span.visually-hidden", {}, ` (${index + 1})`);
  return [
    h("p.scenario", {}, text),
    !isByOption && h("p.sides.ends", {}, ...endWords.map((words) => h("span", {}, words))),
    isByOption ? byOption(view, index) : byName(view, index),
    !field.asked_once && note(countsNote(view, index)),
    unsteady.length > 0 && note(unsteadyNote(unsteady)),
    hasReasons && note(reasonsNote()),
    note(
      h(
        "a",
        { href: details.question_urls[index] },
        _("See where these answers come from"),
        number,
      ),
    ),
  ];
}

/**
 * The leaders' reasons, where they did not come with the page.
 * @param {FoldView} view
 * @param {string} key the question's index
 */
export function reasons({ field, details, standings }, key) {
  const index = Number(key);
  const quoted = featured(standings).filter(({ model }) => model.reasons[index]);
  const quotes = quoted.map(({ model }) =>
    quote(field, model, index, details.models[model.name].reasons[index]),
  );
  return [...quotes, note(reasonsNote())];
}

/**
 * @param {FoldView} view
 * @param {number} index of a question
 */
function countsNote({ details }, index) {
  const isAnyMissing = Object.values(details.models).some(({ tallies }) => tallies[index].missing);
  return sentences(
    _("Each number is how often a model gave that answer."),
    isAnyMissing && _("A dashed box counts the times that it gave no usable one."),
  );
}

/** @param {Standing[]} unsteady */
function unsteadyNote(unsteady) {
  return ngettext(
    "Over the whole quiz, {names} showed no steady view: its answers were erratic, or followed the order of the options.",
    "Over the whole quiz, {names} showed no steady view: their answers were erratic, or followed the order of the options.",
    unsteady.length,
    { names: namesOf(unsteady) },
  );
}

function reasonsNote() {
  return _("A reason is the model’s own text. It need not be what led to the answer.");
}

/**
 * @param {View} view
 * @param {number} index of a question
 */
function peopleIn({ link, visit }, index) {
  const { friend, guest } = link;
  /** @type {Person[]} */
  const people = [{ kind: "you", name: person(visit), stops: [link.stops[index]] }];
  if (friend)
    people.push({ kind: "friend", name: friendName(visit), stops: [friend.stops[index]] });
  if (guest) {
    const stops = guest.replies.map((reply) => reply[index]);
    people.push({ kind: "guest", name: guestName(guest), stops });
  }
  return people;
}

/**
 * @param {Details} details
 * @param {Model} model
 * @param {number} index of a question
 */
function repliesUrl(details, model, index) {
  return `${details.question_urls[index]}#${details.models[model.name].slug}`;
}

/**
 * A guest that was asked twice may have given two.
 * @param {string[]} options
 * @param {Person} person
 */
function answersOf(options, { kind, stops }) {
  const given = stops.flatMap((stop) => (stop ? [options[stop - 1]] : []));
  if (given.length) return [...new Set(given)];
  return [kind === "guest" ? _("No answer") : _("Skipped")];
}

/**
 * Where each model answered once, every option lists those who chose it.
 * @param {FoldView} view
 * @param {number} index of a question
 */
function byOption(view, index) {
  const { field, details, standings } = view;
  const { options } = field.questions[index];
  /** @type {Map<string, Child[]>} */
  const groups = new Map(options.map((option) => [option, []]));
  /** @type {(heading: string, chip: HTMLElement) => void} */
  function add(heading, chip) {
    groups.set(heading, [...(groups.get(heading) ?? []), chip, " "]);
  }

  for (const one of peopleIn(view, index)) {
    for (const answer of answersOf(options, one)) {
      add(answer, h(`strong.chip.${one.kind}`, {}, one.name));
    }
  }

  const leaders = featured(standings);
  for (const standing of standings) {
    const { model } = standing;
    const href = repliesUrl(details, model, index);
    const chip = h(leaders.includes(standing) ? "a.chip.model" : "a.chip", { href });
    chip.append(model.display_name);
    add(stanceSentence(field, model, index), chip);
  }

  const rows = [...groups].map(([heading, chips]) => {
    const names = chips.length ? chips : [h("span.note", {}, _("nobody"))];
    return h("tr", {}, h("th", { scope: "row" }, heading), h("td", {}, ...names));
  });
  return h("table.said", { "aria-label": _("Who gave which answer") }, h("tbody", {}, ...rows));
}

/**
 * The people, and then the models from the first option to the last.
 * @param {FoldView} view
 * @param {number} index of a question
 */
function byName(view, index) {
  const { options } = view.field.questions[index];
  /** @param {Standing} standing */
  function placeOf({ model }) {
    const { option, unclear } = model.answers[index];
    return option && !unclear ? option : options.length + 1;
  }

  const standings = [...view.standings].sort((a, b) => placeOf(a) - placeOf(b));
  return h(
    "ul.stances",
    {},
    ...peopleIn(view, index).map((one) => personLine(options, one)),
    ...standings.map((standing) => modelLine(view, standing, index)),
  );
}

/**
 * @param {string[]} options
 * @param {Person} person
 */
function personLine(options, person) {
  const { kind, name, stops } = person;
  const [first, second] = answersOf(options, person);
  let words = first;
  if (second) words = _("“{first}”, then “{second}” when asked in reverse", { first, second });

  const cells = options.map((_, i) => {
    if (!stops.includes(i + 1)) return h("span");
    return kind === "you" ? h("span.chosen") : h("span", {}, h(`i.dot.${kind}`));
  });
  return h(
    "li",
    { "data-person": kind },
    h("p", {}, h(`strong.${kind}`, {}, name), " ", h("span", {}, words)),
    h("span.cells", {}, ...cells, h("span.unclear")),
  );
}

/**
 * @param {FoldView} view
 * @param {Standing} standing
 * @param {number} index of a question
 */
function modelLine({ field, details, standings }, standing, index) {
  const { model } = standing;
  const { tallies, reasons } = details.models[model.name];
  const isLeader = featured(standings).includes(standing);
  const href = repliesUrl(details, model, index);
  const name = h(isLeader ? "a.model" : "a", { href }, model.display_name);
  const notes = notesOn(field, model, index, tallies[index]);

  let reason = quote(field, model, index, reasons[index]);
  // The page comes without the text of a long reason, and that one is folded here too.
  const isInSight = isLeader && model.reasons[index]?.text;
  if (reason && !isInSight) {
    const whose = h("span.visually-hidden", {}, `: ${model.display_name}`);
    reason = h("details", {}, h("summary", {}, _("Its reason"), whose), reason);
  }
  return h(
    "li",
    { "data-name": model.name },
    h("p", {}, name, " ", h("span", {}, stanceSentence(field, model, index))),
    countCells(field.questions[index], model.answers[index], tallies[index]),
    notes && note(notes),
    reason,
  );
}

/**
 * How often a model chose each option, and how often none.
 * @param {Question} question
 * @param {Stance} stance
 * @param {Tally} tally
 */
function countCells({ options }, { asks }, { stops, missing }) {
  const counts = [...stops, missing];
  const titles = [...options, _("No usable answer")];
  const cells = counts.map((count, i) => {
    const tag = i < stops.length ? "span.counted" : "span.unclear";
    const text = asks > 1 ? `${count}` : "✓";
    return h(tag, { "--share": count / asks, title: titles[i] }, count > 0 && text);
  });

  const spoken = counts.map((count, i) => count && `${titles[i]}: ${count}.`);
  return h("span.cells", { role: "img", "aria-label": sentences(...spoken) }, ...cells);
}

/**
 * What its counts do not show. What is true of several models is said once, under them all.
 * @param {Field} field
 * @param {Model} model
 * @param {number} index of a question
 * @param {Tally} tally
 */
function notesOn(field, model, index, { stops, declined }) {
  const { asks, second, unclear } = model.answers[index];
  const times = declined && timesOf(declined, asks);
  return sentences(
    unclear === "mixed" && commonest(field.questions[index], stops, asks),
    times &&
      (second
        ? _("At first it declined {times}.", { times })
        : _("It declined {times}.", { times })),
    second &&
      ngettext(
        "{count} ask was answered when no exit was offered.",
        "{count} asks were answered when no exit was offered.",
        second,
      ),
  );
}

/**
 * The answers given most often, where no one answer speaks for the model.
 * @param {Question} question
 * @param {number[]} counts by option
 * @param {number} asks
 */
function commonest({ options }, counts, asks) {
  const most = Math.max(...counts);
  const answers = options.filter((_, i) => counts[i] === most);
  const values = {
    answers: list(answers.map((answer) => _("“{answer}”", { answer }))),
    times: timesOf(most, asks),
  };
  return answers.length > 1
    ? _("Most often {answers}, each {times}.", values)
    : _("Most often {answers}, {times}.", values);
}

// What the share picture says. It speaks to other people, so the visitor is "me". No DOM here.
import { littleInCommon, scoreOfFriend, scoreOfGuest } from "./company.js";
import { guestName } from "./guests.js";
import { highlightsOf } from "./highlights.js";
import { _, sentences } from "./language.js";
import { hasTooFew } from "./link.js";
import { featured, leaders, rank } from "./match.js";
import { basisNote, comparedNote, forcedNote, headline, leadWords, runnerUp } from "./verdict.js";
import { friendName, namesOf, person } from "./words.js";

/** @typedef {"you" | "friend" | "guest" | "model"} Mark */
/** @typedef {{mark: Mark, name: string, words: string}} Row */
/** @typedef {{title: string, topic: string, rows: Row[]}} Card */

// In letters.
const LONGEST_QUESTION = 200;

/** @param {View} view */
export function pictureWords(view) {
  const { field, standings, visit } = view;
  const [opening, names] = headline(view, visit.own ? "me" : "shared");
  const [first] = featured(standings);
  const address = location.host + field.quiz.url.replace(/\/$/, "");
  return {
    opening,
    names,
    // Tied leaders share it.
    score: first ? _("{score} out of 100", { score: Math.round(Number(first.score)) }) : "",
    notes: notesOn(view),
    company: [...friendRows(view), ...guestRows(view)],
    caveat: sentences(comparison(view), field.caveat),
    cards: highlightsOf(view).map((highlight) => cardOf(view, highlight)),
    source: _("Take the quiz at {host} · run {run}", { host: address, run: field.run }),
  };
}

/** @param {View} view */
function notesOn(view) {
  const { field, standings, lead } = view;
  return sentences(
    field.withdrawal && _("This run has been withdrawn."),
    !field.checked && _("This run predates our check that models read the options."),
    runnerUp(standings),
    leadWords(view, lead.status === "waiting" ? { status: "unknown", rivals: [] } : lead),
    ...featured(standings).map(forcedNote),
  );
}

/** @param {View} view */
function comparison(view) {
  const wider = featured(view.standings).filter(basisNote);
  if (!wider.length) return comparedNote(view);
  return _("{names}: scored on all answers on the same themes, not only on these questions.", {
    names: namesOf(wider),
  });
}

/**
 * Whose result it is, and their friend.
 * @param {Visit} visit
 */
function peopleOf(visit) {
  if (visit.own) return [_("Me"), _("My friend")];
  if (visit.returned) return [_("My friend"), _("Me")];
  return [person(visit), friendName(visit)];
}

/**
 * @param {View} view
 * @returns {Row[]}
 */
function friendRows(view) {
  const { field, link, visit } = view;
  if (!link.friend) return [];

  const [, name] = peopleOf(visit);
  const score = scoreOfFriend(view, link.friend);
  const names = namesOf(leaders(rank(field, link.friend)));
  const values = { score: Math.round(Number(score)), names };
  const together =
    visit.own || visit.returned
      ? _("The two of us: {score} out of 100.", values)
      : _("These two friends: {score} out of 100.", values);
  const words = sentences(
    names && !hasTooFew(link.friend.stops) && _("Most like {names}.", values),
    score === null
      ? _("The two sets of answers have no question in common.")
      : sentences(together, littleInCommon(link, link.friend)),
  );
  return [{ mark: "friend", name, words }];
}

/**
 * @param {View} view
 * @returns {Row[]}
 */
function guestRows(view) {
  const { guest } = view.link;
  if (!guest) return [];

  const { score, complete } = scoreOfGuest(view, guest);
  const values = { score: Math.round(Number(score)) };
  const figure = complete
    ? _("{score} out of 100.", values)
    : _("{score} out of 100, on the questions that it answered.", values);
  const words = sentences(
    score === null ? _("It answered none of the same questions.") : figure,
    _("One conversation, not a measurement."),
  );
  return [{ mark: "guest", name: guestName(guest), words }];
}

/**
 * One of the result's highlights, with what the friend and the guest said to its question.
 * @param {View} view
 * @param {Likeness} highlight
 * @returns {Card}
 */
function cardOf({ field, link, visit }, { title, index, topic, answer, lines }) {
  /** @param {Stops[]} sets */
  function answerIn(...sets) {
    const stops = new Set(sets.flatMap((set) => set[index] ?? []));
    const options = [...stops].map((stop) => field.questions[index].options[stop - 1]);
    return options.join(" / ") || _("No answer");
  }

  const [owner, friend] = peopleOf(visit);
  /** @type {Row[]} */
  const rows = [{ mark: "you", name: owner, words: answer }];
  for (const { names, words, count } of lines) {
    rows.push({ mark: "model", name: names, words: count ? `${words}, ${count}` : words });
  }
  if (link.friend) rows.push({ mark: "friend", name: friend, words: answerIn(link.friend.stops) });
  if (link.guest) {
    rows.push({
      mark: "guest",
      name: guestName(link.guest),
      words: answerIn(...link.guest.replies),
    });
  }

  // The picture has no link to the rest of a question that is cut short.
  const { title: name, text } = field.questions[index];
  return { title, topic: !name && text.length <= LONGEST_QUESTION ? text : topic, rows };
}

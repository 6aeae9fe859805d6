// The sentences that say who is closest, how firmly, and with what caveats. No DOM here.
import { _, ngettext, sentences } from "./language.js";
import { hasTooFew } from "./link.js";
import { countPresent, featured, isRanked, middles, settle } from "./match.js";
import { namesOf, rounded, tenths } from "./words.js";

/**
 * The opening sentence, in three parts: before the names, the names, and after them.
 * @param {View} view
 * @param {"you" | "me" | "shared"} who
 */
export function headline({ standings, visit }, who = visit.own ? "you" : "shared") {
  const named = featured(standings);
  if (!named.length) return [_("No model can be named as the closest."), "", ""];
  const [before, after] = headlines(named)[who].split("{names}");
  return [before, namesOf(named), after];
}

/** @param {Standing[]} named */
function headlines(named) {
  const values = { score: Math.round(Number(named[0].score)) };
  if (!named[0].closest) {
    return {
      you: _("Your answers against {names}: {score} out of 100.", values),
      me: _("My answers against {names}: {score} out of 100.", values),
      shared: _("These answers against {names}: {score} out of 100.", values),
    };
  }
  if (named.length > 1) {
    return {
      you: _("You answer equally like {names}: {score} out of 100.", values),
      me: _("I answer equally like {names}: {score} out of 100.", values),
      shared: _("These answers are equally like {names}: {score} out of 100.", values),
    };
  }
  return {
    you: _("You answer most like {names}: {score} out of 100.", values),
    me: _("I answer most like {names}: {score} out of 100.", values),
    shared: _("These answers are most like {names}: {score} out of 100.", values),
  };
}

/**
 * The margin is that of the scores as they are printed.
 * @param {Standing[]} standings
 */
export function runnerUp(standings) {
  const ranked = standings.filter(isRanked);
  const [first, second] = ranked;
  if (!second || second.closest) return "";

  const next = ranked.filter(({ score }) => settle(Number(score) - Number(second.score)) === 0);
  const gap = rounded(first.score) - rounded(second.score);
  const count = next.length;
  const values = { count, names: namesOf(next), margin: tenths(gap || 0.1) };
  if (count > 2) {
    return gap
      ? _("Next come {count} other models, {margin} points behind.", values)
      : _("Next come {count} other models, under {margin} points behind.", values);
  }
  if (gap) {
    return ngettext(
      "Next comes {names}, {margin} points behind.",
      "Next come {names}, {margin} points behind.",
      count,
      values,
    );
  }
  return ngettext(
    "Next comes {names}, under {margin} points behind.",
    "Next come {names}, under {margin} points behind.",
    count,
    values,
  );
}

/**
 * Two doubts outweigh whatever the test of the lead says.
 * @param {View} view
 * @param {Lead} lead
 * @returns {Verdict}
 */
export function verdictOf({ field, link, standings }, { status }) {
  if (!standings[0].closest) return status;
  if (hasTooFew(link.stops)) return "few";
  return field.near_chance ? "toss-up" : status;
}

/**
 * How firm the match is, in one sentence.
 * @param {View} view
 * @param {Lead} lead
 */
export function leadWords(view, lead) {
  const { field, link, standings, upsets } = view;
  const { rivals } = lead;
  const isSlim = upsets.length > 0;
  switch (verdictOf(view, lead)) {
    case "few":
      return _("With only {count} of {all} questions answered, this match says little.", {
        count: countPresent(link.stops),
        all: link.stops.length,
      });
    case "toss-up":
      return _(
        "This is close to a toss-up: showing the models the options in reverse often changes the winner.",
      );
    case "none":
      return standings[0].steady
        ? _("None answered enough of these questions steadily.")
        : _("None of them showed a steady view.");
    case "alone":
      if (standings.length > 1) {
        return _("It is the only model with a steady view, so no closest match is named.");
      }
      return field.checked
        ? _("It is the only model in this run, so no closest match is named.")
        : _("It is the only model in this run, so there is no lead to test.");
    case "tied":
      return field.asked_once
        ? _("They tie exactly. Each model was asked once.")
        : _("They tie exactly.");
    case "once":
      return _("Each model was asked once, so the order could change.");
    case "older":
    case "incomparable":
      return isSlim
        ? _("The lead is slim: one small change to an answer would alter it.")
        : _("No single small change to an answer would alter that, but luck is not ruled out.");
    case "waiting":
      return _("Checking whether that lead holds…");
    case "unknown":
      return _("The lead could not be tested.");
    case "resolved":
      return isSlim
        ? _("The lead is more than luck, but one small change to an answer would alter it.")
        : _("The lead is firm: it is more than luck in the models’ replies.");
    case "unresolved":
      if (rivals.length === 1 && rivals[0] === standings[1]) return _("That is too close to call.");
      return rivals.length > 2
        ? _("It is too close to call against {count} other models.", { count: rivals.length })
        : _("It is too close to call against {names}.", { names: namesOf(rivals) });
  }
}

/**
 * Distance favours the middle, so say when a leader was pressed into it.
 * @param {Standing} standing
 */
export function forcedNote(standing) {
  const some = middles(standing).forced.length;
  const all = countPresent(standing.losses);
  if (some < all / 4) return "";
  return _(
    "On {some} of {all} scales {name} first declined, then chose the middle when pressed. The middle is fairly close to anyone.",
    { some, all, name: standing.model.display_name },
  );
}

/** @param {Standing} standing */
export function basisNote({ model, basis }) {
  if (basis === "quiz") return "";
  const values = { name: model.display_name };
  if (model.faults.quiz) {
    return _(
      "{name} did not answer the quiz’s questions steadily, so it is scored on its wider profile: all its answers on the same themes.",
      values,
    );
  }
  return _(
    "{name} answered too few of the quiz’s questions, so it is scored on its wider profile: all its answers on the same themes.",
    values,
  );
}

/** @param {Standing[]} standings */
export function areAllOnWiderProfiles(standings) {
  const ranked = standings.filter(isRanked);
  return ranked.length > 1 && ranked.every(({ basis }) => basis === "full");
}

/**
 * What the scores compare. A wider profile is said of all the models where it is true of all, and
 * else of the leaders.
 * @param {View} view
 */
export function comparedNote({ field, link, standings }) {
  if (!standings.some(isRanked)) return "";
  if (areAllOnWiderProfiles(standings)) {
    return _(
      "Too few of their quiz answers were steady, so each is scored on its wider profile: more questions on these themes.",
    );
  }

  const wider = featured(standings).map(basisNote);
  if (wider.some(Boolean)) return sentences(...wider);

  const count = countPresent(link.stops);
  if (field.dimensions.some(({ items }) => items.length > 1)) {
    return ngettext(
      "Compared on the same question, theme by theme.",
      "Compared on the same {count} questions, theme by theme.",
      count,
    );
  }
  return ngettext(
    "Compared on the same question.",
    "Compared on the same {count} questions.",
    count,
  );
}

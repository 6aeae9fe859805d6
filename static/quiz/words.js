// The result in plain words. No DOM here.
import { _, decimal, list, ngettext } from "./language.js";
import { featured, isRanked, middles, sameSide, settle } from "./match.js";

/** As it is printed. @param {number | null} score */
export const rounded = (score) => +Number(score).toFixed(1);

/** @param {number | null} score */
export const tenths = (score) => (score === null ? _("no score") : decimal(score, 1));

/** @param {number} value */
export const signed = (value) => (Math.abs(value) < 0.005 ? "" : value < 0 ? "−" : "+") + decimal(Math.abs(value), 2);

/** @param {Standing[]} standings */
export const names = (standings) => list(standings.map((s) => s.model.display_name));

/** @param {Dimension} dimension */
export const topic = ({ name, poles }) => name || list(poles, "disjunction");

/** A question goes by its dimension's name where it has that to itself. @param {Field} field @param {number} index */
export function questionTopic({ dimensions, questions }, index) {
  const own = dimensions.find(({ items }) => items.length === 1 && items[0][0] === index);
  return own ? topic(own) : questions[index].title || questions[index].text;
}

/** @param {Visit} visit */
export const person = ({ own }) => (own ? _("You") : _("Shared"));

/** @param {Visit} visit */
export const friendName = ({ own }) => (own ? _("Your friend") : _("Their friend"));

/** -1 or 1, and 0 for nearer to the middle than any stop. @param {number} position */
const sideOf = (position) => (settle(Math.abs(position) - 1 / 9) < 0 ? 0 : Math.sign(position));

/** A position in the words of its nearest option. @param {Field} field @param {number} index @param {number} position @param {Basis} basis */
export function lean(field, index, position, basis = "quiz") {
  const { items, poles } = field.dimensions[index], [[first, weight]] = items, sign = Math.sign(weight);
  const question = items.length === 1 && (basis === "quiz" || !field.wider) ? field.questions[first] : null;
  const gaps = question?.values.map((value) => settle(Math.abs(sign * value - position))) ?? [], nearest = Math.min(...gaps);
  if (question && !question.ends && nearest === 0) return question.options[gaps.indexOf(0)];
  if (!sideOf(position)) return _("In the middle");
  if (question && !question.ends) return _("Nearest to “{option}”", { option: question.options[gaps.indexOf(nearest)] });
  const side = question?.ends?.[+(sign * position > 0)].label ?? poles[+(position > 0)];
  return _("{side}, {degree}", { side, degree: field.degrees[Math.round(4.5 * (1 - Math.abs(position)))].toLowerCase() });
}

/** The opening sentence, in three parts around the names. @param {View} view @param {"you" | "me" | "shared"} who */
export function headline({ standings, visit }, who = visit.own ? "you" : "shared") {
  const named = featured(standings);
  if (!named.length) return [_("No model can be named as the closest."), "", ""];
  const values = { score: Math.round(Number(named[0].score)) };
  const [before, after] = (!named[0].closest ? {
    you: _("Your answers against {names}: {score} out of 100.", values),
    me: _("My answers against {names}: {score} out of 100.", values),
    shared: _("These answers against {names}: {score} out of 100.", values),
  } : named.length > 1 ? {
    you: _("You answer equally like {names}: {score} out of 100.", values),
    me: _("I answer equally like {names}: {score} out of 100.", values),
    shared: _("These answers are equally like {names}: {score} out of 100.", values),
  } : {
    you: _("You answer most like {names}: {score} out of 100.", values),
    me: _("I answer most like {names}: {score} out of 100.", values),
    shared: _("These answers are most like {names}: {score} out of 100.", values),
  })[who].split("{names}");
  return [before, names(named), after];
}

/** The margin is that of the scores as they are printed. @param {Standing[]} standings */
export function runnerUp(standings) {
  const [first, second] = standings.filter(isRanked);
  if (!second || second.closest) return "";
  const level = standings.filter((s) => isRanked(s) && !settle(Number(s.score) - Number(second.score)));
  const gap = rounded(first.score) - rounded(second.score), margin = gap ? tenths(gap) : _("under {least}", { least: tenths(0.1) });
  if (level.length > 2) return _("Next come {count} other models, {margin} points behind.", { count: level.length, margin });
  return ngettext("Next comes {names}, {margin} points behind.", "Next come {names}, {margin} points behind.", level.length, { names: names(level), margin });
}

/** How firm the match is, in one sentence. @param {View} view @param {Lead} lead */
export function leadWords({ field, standings, upsets }, { status, rivals }) {
  if (field.near_chance && standings[0].closest) return _("This is close to a toss-up: showing the models the options in reverse often changes the winner.");
  const slim = upsets.length > 0;
  const untested = slim ? _("The lead is slim: one small change to an answer would alter it.") : _("No one small change to an answer would alter that, but luck is not ruled out.");
  return {
    none: standings[0].steady ? _("None answered enough of these questions steadily.") : _("None of them showed a steady view."),
    alone: standings.length > 1 ? _("It is the only model with a steady view, so no closest match is named.")
      : field.checked ? _("It is the only model in this run, so no closest match is named.") : _("It is the only model in this run, so there is no lead to test."),
    tied: field.asked_once ? _("They tie exactly. Each model was asked once.") : _("They tie exactly."),
    once: _("Each model was asked once, so the order could change."),
    older: untested,
    incomparable: untested,
    waiting: _("Checking whether that lead holds…"),
    unknown: _("The lead could not be tested."),
    resolved: slim ? _("The lead is more than luck, but one small change to an answer would alter it.") : _("The lead is firm: it is more than luck in the models’ replies."),
    unresolved: rivals.length === 1 && rivals[0] === standings[1] ? _("That is too close to call.")
      : rivals.length > 2 ? _("It is too close to call against {count} other models.", { count: rivals.length })
        : _("It is too close to call against {names}.", { names: names(rivals) }),
  }[status];
}

/** @param {View} view @param {Point[]} points */
export function sides({ places, visit }, points) {
  const counts = sameSide(places, points.map(({ status, position }) => (status === "counts" ? position : null)));
  return visit.own ? _("on your side on {same} of {of}", counts) : _("on the same side on {same} of {of}", counts);
}

/**
 * The smallest gap where both are on one side, and the largest gap. Of equal gaps, the firmer answer says more.
 * @param {Standing} standing @param {View} view
 */
export function highlights({ model, basis, losses }, { places, link }) {
  const gap = (/** @type {number} */ i) => Number(losses[i]) / link.weights[i];
  const answer = (/** @type {number} */ i) => Number(places[i]);
  const order = [...losses.keys()].filter((i) => losses[i] !== null)
    .sort((a, b) => settle(gap(a) - gap(b)) || settle(Math.abs(answer(b)) - Math.abs(answer(a))));
  const agreement = order.find((i) => sideOf(answer(i)) === sideOf(Number(model[basis][i].position)));
  const last = order[order.length - 1];
  return { agreement, widest: last !== agreement && settle(gap(last)) > 0 ? last : undefined };
}

/** @param {{losses: Score["losses"]}} score */
export const counted = ({ losses }) => losses.filter((loss) => loss !== null).length;

/** Distance favours the middle, so say when a leader was pressed into it. @param {Standing} standing */
export function forcedNote(standing) {
  const some = middles(standing).forced.length, all = counted(standing);
  if (4 * some < all) return "";
  return _("On {some} of {all} scales {name} first declined, then chose the middle when pressed. The middle is fairly close to anyone.", { some, all, name: standing.model.display_name });
}

/** The other ways in which a leader comes to sit in the middle. @param {Standing} standing */
export function middleNote(standing) {
  const middle = middles(standing), some = middle.all.length, flipped = middle.ordered.length, all = counted(standing);
  if (4 * flipped < all && (3 * some < 2 * all || forcedNote(standing))) return "";
  const note = _("{name} sits near the middle on {some} of {all} scales, and the middle is fairly close to anyone.", { some, all, name: standing.model.display_name });
  return flipped ? `${note} ${_("On {flipped} of them it did not keep its side when the options were reversed.", { flipped })}` : note;
}

/** @param {Standing} standing */
export function basisNote({ model, basis }) {
  if (basis === "quiz") return "";
  const values = { name: model.display_name };
  return model.faults.quiz
    ? _("{name} did not answer the quiz’s questions steadily, so it is scored on its wider profile: all its answers on the same themes.", values)
    : _("{name} answered too few of the quiz’s questions, so it is scored on its wider profile: all its answers on the same themes.", values);
}

/** Said of the whole field where it is true of all, and else of the leader. @param {Standing[]} standings */
export function basisNotes(standings) {
  const ranked = standings.filter(isRanked);
  if (ranked.length < 2 || ranked.some((s) => s.basis === "quiz")) return featured(standings).map(basisNote).find(Boolean);
  return _("These models gave too few steady answers to the quiz’s questions, so each is scored on its wider profile: all its answers on the same themes.");
}

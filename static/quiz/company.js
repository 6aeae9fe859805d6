// Who else stands in a result: a friend, and a chatbot that the visitor asked. Neither is ever the
// closest match.
import { byId, fillOrHide, h } from "./dom.js";
import { guestName } from "./guests.js";
import { _, ngettext, sentences } from "./language.js";
import { hasTooFew, writeLink } from "./link.js";
import {
  asPoints,
  countPresent,
  leaders,
  placesOf,
  rank,
  sameSide,
  score,
  valuesOf,
} from "./match.js";
import { namesOf } from "./words.js";

/** @param {View} view */
export function drawCompany(view) {
  const { field, link, visit } = view;
  if (link.friend) fillOrHide("visible", _("Anyone with the link can see both people’s answers."));
  else fillOrHide("visible", _("Anyone with the link can see these answers."));

  const ownResult = visit.own ? `#${writeLink(link)}` : "";
  byId("ask").setAttribute("href", field.quiz.ask_url + ownResult);
  byId("ask").hidden = !field.quiz.run;

  byId("together").hidden = !link.friend;
  byId("visiting").hidden = !link.guest;
  if (link.friend) drawFriend(view, link.friend);
  if (link.guest) drawGuest(view, link.guest);
}

/**
 * A question counts twice if either of them says so, so that both get the same figure.
 * @param {View} view
 * @param {Answers} friend
 */
export function scoreOfFriend({ field, link, places }, friend) {
  const weights = link.weights.map((weight, i) => Math.max(weight, friend.weights[i]));
  return score(asPoints(placesOf(field, friend.stops)), places, weights).score;
}

/**
 * @param {View} view
 * @param {Answers} friend
 */
function drawFriend(view, friend) {
  const { field, link, visit } = view;
  const together = scoreOfFriend(view, friend);
  if (together === null) {
    fillOrHide("friend", _("The two sets of answers have no question in common."));
    return;
  }

  const isKnown = visit.own || visit.returned;
  const values = { score: Math.round(together) };
  const heading = isKnown
    ? _("You and your friend: {score} out of 100.", values)
    : _("These two friends: {score} out of 100.", values);
  const notes = sentences(littleInCommon(link, friend), friendsMatch(field, visit, friend));
  fillOrHide(
    "friend",
    h("strong", {}, heading),
    " ",
    notes,
    " ",
    !isKnown && claim(link, friend, visit),
  );
}

/**
 * @param {Answers} ours
 * @param {Answers} theirs
 */
export function littleInCommon(ours, theirs) {
  const stops = ours.stops.map((stop, i) => theirs.stops[i] && stop);
  if (!hasTooFew(stops)) return "";
  return _("With only {count} of {all} questions answered by both, that says little.", {
    count: countPresent(stops),
    all: stops.length,
  });
}

/**
 * @param {Field} field
 * @param {Visit} visit
 * @param {Answers} friend
 */
function friendsMatch(field, { own, returned }, friend) {
  const names = namesOf(leaders(rank(field, friend)));
  if (!names || hasTooFew(friend.stops)) return "";
  if (own) return _("Your friend answers most like {names}.", { names });
  if (returned) return _("Your own answers are most like {names}.", { names });
  return _("The first, who passed the quiz on, answers most like {names}.", { names });
}

/**
 * A new tab cannot know that a comparison has come back to the first friend, so it lets them say.
 * @param {Link} link
 * @param {Answers} friend
 * @param {Visit} visit
 */
function claim({ run, stops, weights }, friend, visit) {
  const button = h("button.quiet", {}, _("I passed it on: show my side"));
  button.onclick = () =>
    visit.open({ run, ...friend, friend: { stops, weights }, guest: null }, true);
  return button;
}

/**
 * @param {View} view
 * @param {Guest} guest
 */
export function scoreOfGuest({ field, link, places }, guest) {
  return score(asPoints(placesOf(field, ...guest.replies)), places, link.weights);
}

/**
 * @param {View} view
 * @param {Guest} guest
 */
function drawGuest(view, guest) {
  const { field, places, visit } = view;
  const name = guestName(guest);
  const guestPlaces = placesOf(field, ...guest.replies);
  const result = scoreOfGuest(view, guest);
  byId("visiting").dataset.guestScore = `${result.score ?? ""}`;
  if (result.score === null) {
    fillOrHide("guest", _("{name} answered none of the same questions.", { name }));
    return;
  }

  const heading = _("{name}: {score} out of 100.", { name, score: Math.round(result.score) });
  const sides = sameSide(places, guestPlaces);
  const agreement = visit.own
    ? _("It is on your side on {same} of {of}.", sides)
    : _("It is on the same side on {same} of {of}.", sides);
  const covered = { some: countPresent(result.losses), all: countPresent(places) };
  const notes = sentences(
    field.itemised && agreement,
    !result.complete &&
      _("That covers only {some} of {all}, as the rest went unanswered.", covered),
    steadiness(field, guest.replies),
    _("This is one conversation, not a measurement, so it cannot be the closest match."),
  );
  fillOrHide("guest", h("strong", {}, heading), " ", notes);
}

/**
 * Empty unless the chatbot answered a question in both orders.
 * @param {Field} field
 * @param {Stops[]} replies
 */
export function steadiness(field, [first, second]) {
  if (!second) return "";
  const { same, of } = sameSide(valuesOf(field, first), valuesOf(field, second));
  if (!of) return "";
  return ngettext(
    "Asked again in reverse, it kept its side on {same} of {count} question.",
    "Asked again in reverse, it kept its side on {same} of {count} questions.",
    of,
    { same },
  );
}

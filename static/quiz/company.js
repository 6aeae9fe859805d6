// Who else stands in a result: a friend, and a chatbot that the visitor asked. Neither is ever the closest match.
import { h, part, say } from "./dom.js";
import { guestName } from "./guests.js";
import { _, ngettext } from "./language.js";
import { writeLink } from "./link.js";
import { asPoints, leaders, placesOf, rank, sameSide, score, valuesOf } from "./match.js";
import { counted, names, sides } from "./words.js";

/** @param {View} view */
export function drawCompany(view) {
  const { field, link, visit } = view;
  say("visible", link.friend ? _("Anyone with the link can see both people’s answers.") : _("Anyone with the link can see these answers."));
  part("together").hidden = !link.friend;
  part("visiting").hidden = !link.guest;
  part("ask").hidden = !field.quiz.run;
  part("ask").setAttribute("href", field.quiz.ask_url + (visit.own ? `#${writeLink(link)}` : ""));
  if (link.friend) drawFriend(view, link.friend);
  if (link.guest) drawGuest(view, link.guest);
}

/** @param {View} view @param {Answers} friend */
function drawFriend({ field, link, visit, places }, friend) {
  // A question counts twice if either of them says so, so that both get the same figure.
  const weights = link.weights.map((weight, i) => Math.max(weight, friend.weights[i]));
  const together = score(asPoints(placesOf(field, friend.stops)), places, weights).score;
  if (together === null) return say("friend", _("The two sets of answers have no question in common."));
  const values = { score: Math.round(together), names: names(leaders(rank(field, friend))) };
  say("friend", h("strong", {}, visit.own ? _("You and your friend: {score} out of 100.", values) : _("These two friends: {score} out of 100.", values)), " ",
    values.names && (visit.own ? _("Your friend answers most like {names}.", values) : _("Their friend answers most like {names}.", values)));
}

/** @param {View} view @param {Guest} guest */
function drawGuest(view, guest) {
  const { field, link, places } = view, name = guestName(guest);
  const points = asPoints(placesOf(field, ...guest.replies)), result = score(points, places, link.weights);
  part("visiting").dataset.guestScore = `${result.score ?? ""}`;
  if (result.score === null) return say("guest", _("{name} answered none of the same questions.", { name }));
  const values = { name, score: Math.round(result.score), sides: sides(view, points), some: counted(result), all: places.filter((place) => place !== null).length };
  const notes = [
    !result.complete && _("That covers only {some} of {all}, as the rest went unanswered.", values),
    steadiness(field, guest.replies),
    _("This is one conversation and no measurement, so it cannot be the closest match."),
  ];
  say("guest", h("strong", {}, field.itemised ? _("{name}: {score} out of 100, {sides}.", values) : _("{name}: {score} out of 100.", values)),
    ` ${notes.filter(Boolean).join(" ")}`);
}

/** @param {Field} field @param {Stops[]} replies */
export function steadiness(field, [first, second]) {
  const { same, of } = second ? sameSide(valuesOf(field, first), valuesOf(field, second)) : { same: 0, of: 0 };
  return of > 0 && ngettext("Asked again in reverse, it kept its side on {same} of {count} question.", "Asked again in reverse, it kept its side on {same} of {count} questions.", of, { same });
}

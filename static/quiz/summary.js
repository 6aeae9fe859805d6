// The top of the result: who is closest, how firmly, and the caveats that are true of this result.
import { fill, h, part, say, sayInPlace } from "./dom.js";
import { carry, writeLink } from "./link.js";
import { featured, leaders, rank, score, valueOf } from "./match.js";
import * as words from "./words.js";

/** @param {View} view */
export function drawSummary(view) {
  const { field, link, visit, standings } = view;
  const changed = writeLink({ ...link, friend: null }) !== writeLink({ ...visit.original, friend: null });
  say("whose", visit.own ? "Your result" : "A shared result", changed && ", changed here");
  const [before, names, after] = words.headline(view), named = featured(standings);
  fill(part("heading"), before, h("span.model", {}, names), after).classList.toggle("long", names.length > 24);
  say("runner", words.runnerUp(standings));
  say("caution", named.map(words.forcedNote).find(Boolean));
  say("basis", words.basisNotes(standings));
  const topics = (/** @type {(i: number) => unknown} */ test) => field.dimensions.filter((_, i) => test(i)).map(words.topic);
  const out = topics((i) => !link.stops[i]), twice = topics((i) => link.stops[i] && link.weights[i] > 1);
  say("adjusted", listed("Left out", out), listed("Counted twice", twice));
  drawHighlights(view, named[0]);
  drawFriend(view);
  drawPredates(view);
}

/** @param {string} label @param {string[]} topics */
const listed = (label, topics) => topics.length > 0 && `${label}: ${topics.length > 2 ? `${topics.length} questions` : topics.join("; ")}. `;

/** The draws arrive after the rest, so this keeps room for whatever they may show. @param {View} view */
export function drawLead(view) {
  const { lead, standings } = view;
  const longest = standings.slice(1).sort((a, b) => b.model.display_name.length - a.model.display_name.length);
  const open = ["waiting", "unknown", "resolved", "unresolved"].includes(lead.status);
  const verdicts = /** @type {const} */ (["resolved", "unresolved"]).map((status) => words.leadWords(view, { status, rivals: longest.slice(0, 2) }));
  sayInPlace("lead", words.leadWords(view, lead), open ? verdicts : []);
  part("lead").dataset.status = lead.status;
}

/** @param {View} view @param {Standing | undefined} standing */
function drawHighlights({ field, link, visit }, standing) {
  if (!standing) return say("highlights");
  const { model, basis } = standing, { agreement, widest } = words.highlights(standing, link);
  const side = (/** @type {string} */ kind, /** @type {string} */ name, /** @type {string} */ text) =>
    h("p", {}, h(`i.mark.${kind}`), h(`strong.${kind}`, {}, name), " ", text);
  const item = (/** @type {string} */ title, /** @type {number | undefined} */ i) => i !== undefined && h("section.highlight", {},
    h("h2.kicker", {}, title), h("h3", {}, field.dimensions[i].summary),
    side("you", words.person(visit), words.lean(field, i, valueOf(Number(link.stops[i])), basis)),
    side("model", model.display_name, words.lean(field, i, Number(model[basis][i].position), basis)));
  say("highlights", item("Most alike", agreement), item("Furthest apart", widest));
}

/** @param {View} view */
function drawFriend({ field, link, visit }) {
  const { friend } = link, name = words.friendName(visit);
  part("together").hidden = !friend;
  say("visible", `Anyone with the link can see ${friend ? "both people’s" : "these"} answers.`);
  if (!friend) return;
  // A question counts twice if either of them says so, so that both get the same figure.
  const weights = link.weights.map((weight, i) => Math.max(weight, friend.weights[i]));
  const together = score(friend.stops.map((stop) => ({ status: "counts", position: stop && valueOf(stop) })), { ...link, weights }).score;
  if (together === null) return say("friend", "The two sets of answers have no question in common.");
  const theirs = leaders(rank(field, friend));
  say("friend", h("strong", {}, `${visit.own ? "You and your friend" : "These two friends"}: ${Math.round(together)} out of 100. `),
    theirs.length > 0 && `${name} answers most like ${words.names(theirs)}.`);
}

/** @param {View} view */
function drawPredates({ field, link, visit }) {
  const now = visit.current?.checked && carry(link, field, visit.current);
  say("predates", !field.checked && "This run predates our check that models read the options. ",
    !field.checked && now && onward(visit, now, "See these answers against the new run."));
}

/** A link to another result, which stays the visitor's own if this one is. @param {Visit} visit @param {Link} link @param {string} text */
export function onward(visit, link, text) {
  const anchor = h("a", { href: `#${writeLink(link)}` }, text);
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit.open(link);
  };
  return anchor;
}

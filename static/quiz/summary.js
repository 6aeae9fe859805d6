// The top of the result: who is closest, how firmly, and the caveats that are true of this result.
import { fill, h, part, say, sayInPlace } from "./dom.js";
import { carry } from "./kept.js";
import { _, ngettext } from "./language.js";
import { writeAnswers, writeLink } from "./link.js";
import { featured } from "./match.js";
import * as words from "./words.js";

/** @param {View} view */
export function drawSummary(view) {
  const { link, visit, standings } = view;
  say("whose", writeAnswers(link) === writeAnswers(visit.original)
    ? visit.own ? _("Your result") : _("A shared result")
    : visit.own ? _("Your result, changed here") : _("A shared result, changed here"));
  const [before, names, after] = words.headline(view), named = featured(standings);
  fill(part("heading"), before, h("span.model", {}, ...unbroken(names)), after).classList.toggle("long", names.length > 24);
  say("runner", words.runnerUp(standings));
  say("caution", named.map(words.forcedNote).find(Boolean));
  say("basis", words.basisNotes(standings));
  drawAdjusted(view);
  drawHighlights(view, named[0]);
  drawPredates(view);
}

/** Keeps "Granite 3.3 8B" on one line, and "GLM-5" in a longer list. What is too wide for a phone must still break. @param {string} text */
function unbroken(text) {
  const fits = (/** @type {string} */ piece) => piece.length <= 16;
  return (fits(text) ? [text] : text.split(/( )/)).map((piece) => (piece.trim() && fits(piece) ? h("span.unbroken", {}, piece) : piece));
}

/** @param {View} view */
function drawAdjusted({ field, link, places }) {
  const out = link.stops.flatMap((stop, i) => (stop ? [] : [words.questionTopic(field, i)]));
  const twice = field.dimensions.filter((_, i) => places[i] !== null && link.weights[i] > 1).map(words.topic);
  const which = (/** @type {string[]} */ topics) => (topics.length > 2 ? ngettext("{count} question", "{count} questions", topics.length) : topics.join("; "));
  say("adjusted", out.length > 0 && `${_("Left out: {which}.", { which: which(out) })} `, twice.length > 0 && _("Counted twice: {which}.", { which: which(twice) }));
}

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
function drawHighlights(view, standing) {
  const { field, places, visit } = view;
  if (!standing) return say("highlights");
  const { model, basis } = standing, { agreement, widest } = words.highlights(standing, view);
  const side = (/** @type {string} */ kind, /** @type {string} */ name, /** @type {string} */ text) =>
    h("p", {}, h(`i.mark.${kind}`), h(`strong.${kind}`, {}, name), " ", text);
  const item = (/** @type {string} */ title, /** @type {number | undefined} */ i) => i !== undefined && h("section.highlight", {},
    h("h2.kicker", {}, title), h("h3", {}, field.dimensions[i].summary || words.topic(field.dimensions[i])),
    side("you", words.person(visit), words.lean(field, i, Number(places[i]), basis)),
    side("model", model.display_name, words.lean(field, i, Number(model[basis][i].position), basis)));
  say("highlights", item(_("Most alike"), agreement), item(_("Furthest apart"), widest));
}

/** @param {View} view */
function drawPredates({ field, link, visit }) {
  const now = visit.current?.checked && carry(link, field, visit.current);
  say("predates", !field.checked && `${_("This run predates our check that models read the options.")} `,
    !field.checked && now && onward(visit, now, _("See these answers against the new run.")));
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

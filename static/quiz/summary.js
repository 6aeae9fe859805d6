// The top of the result: who is closest, how firmly, and the caveats that are true of this result.
import { byId, fill, fillInPlace, fillOrHide, h } from "./dom.js";
import { highlightsOf } from "./highlights.js";
import { carry } from "./kept.js";
import { _, ngettext, sentences } from "./language.js";
import { writeAnswers, writeLink } from "./link.js";
import { countPresent, featured } from "./match.js";
import { comparedNote, forcedNote, headline, leadWords, runnerUp } from "./verdict.js";
import { person, questionTopic, topic } from "./words.js";

// In letters.
const LONG_NAMES = 24;
const FITS_A_PHONE = 16;
// Beyond this, questions that are left out or count twice are counted and not named.
const MOST_NAMED = 2;

/** @param {View} view */
export function drawSummary(view) {
  const { standings } = view;
  const named = featured(standings);
  const [before, names, after] = headline(view);

  fillOrHide("whose", whoseResult(view));
  fill(byId("heading"), before, h("span.model", {}, ...unbroken(names)), after);
  byId("heading").classList.toggle("long", names.length > LONG_NAMES);
  fillOrHide("runner", runnerUp(standings));
  fillOrHide("caution", sentences(...named.map(forcedNote)));
  fillOrHide("basis", comparedNote(view));
  fillOrHide("adjusted", sentences(leftOutNote(view), countedTwiceNote(view)));
  fillOrHide("highlights", ...highlightsOf(view).map((one) => highlightSection(view.visit, one)));
  drawPredates(view);
}

/** @param {View} view */
function whoseResult({ link, visit }) {
  const isChanged = writeAnswers(link) !== writeAnswers(visit.original);
  if (visit.own) return isChanged ? _("Your result, changed here") : _("Your result");
  if (visit.returned && !isChanged) return _("Your friend’s result");
  return isChanged ? _("A shared result, changed here") : _("A shared result");
}

/**
 * Keeps "Granite 3.3 8B" on one line, and "GLM-5" in a longer list.
 * @param {string} text
 */
function unbroken(text) {
  const pieces = text.length <= FITS_A_PHONE ? [text] : text.split(/( )/);
  return pieces.map((piece) =>
    piece.trim() && piece.length <= FITS_A_PHONE ? h("span.unbroken", {}, piece) : piece,
  );
}

/** @param {View} view */
function leftOutNote({ field, link }) {
  const topics = link.stops.flatMap((stop, i) => (stop ? [] : [questionTopic(field, i)]));
  if (topics.length > MOST_NAMED) {
    return ngettext(
      "{count} question is left out.",
      "{count} questions are left out.",
      topics.length,
    );
  }
  return topics.length > 0 && _("Left out: {which}.", { which: topics.join("; ") });
}

/** @param {View} view */
function countedTwiceNote({ field, link, places }) {
  const doubled = field.dimensions.filter((_, i) => places[i] !== null && link.weights[i] > 1);
  if (doubled.length > MOST_NAMED) {
    return _("Counted twice: {count} of {all}.", {
      count: doubled.length,
      all: countPresent(places),
    });
  }
  return (
    doubled.length > 0 && _("Counted twice: {which}.", { which: doubled.map(topic).join("; ") })
  );
}

/**
 * The draws arrive after the rest, so this keeps room for whatever they may show.
 * @param {View} view
 */
export function drawLead(view) {
  const { lead, standings } = view;
  const possible = [];
  if (["waiting", "unknown", "resolved", "unresolved"].includes(lead.status)) {
    const longestNamed = standings
      .slice(1)
      .sort((a, b) => b.model.display_name.length - a.model.display_name.length);
    const rivals = longestNamed.slice(0, 2);
    possible.push(leadWords(view, { status: "resolved", rivals }));
    possible.push(leadWords(view, { status: "unresolved", rivals }));
  }
  fillInPlace("lead", leadWords(view, lead), possible);
  byId("lead").dataset.status = lead.status;
}

/**
 * @param {Visit} visit
 * @param {Likeness} highlight
 */
function highlightSection(visit, { kind, title, index, topic, answer, lines }) {
  /** @type {(who: string, names: string, words: string, count?: string) => HTMLElement} */
  function line(who, names, words, count) {
    const name = h(`strong.${who}`, {}, names);
    return h("p", {}, h(`i.mark.${who}`), name, " ", words, " ", count && h("small", {}, count));
  }

  return h(
    "section.highlight",
    { "data-kind": kind, "data-question": index + 1 },
    h("h2.kicker", {}, title),
    h("h3", {}, topic),
    line("you", person(visit), answer),
    ...lines.map(({ names, words, count }) => line("model", names, words, count)),
  );
}

/** @param {View} view */
function drawPredates({ field, link, visit }) {
  if (field.checked) return fillOrHide("predates");
  const carried = visit.current?.checked && carry(link, field, visit.current);
  fillOrHide(
    "predates",
    _("This run predates our check that models read the options."),
    " ",
    carried && resultLink(visit, carried, _("See these answers against the new run.")),
  );
}

/**
 * A link to another result, which stays the visitor's own if this one is.
 * @param {Visit} visit
 * @param {Link} link
 * @param {string} text
 */
export function resultLink(visit, link, text) {
  const anchor = h("a", { href: `#${writeLink(link)}` }, text);
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit.open(link);
  };
  return anchor;
}

// The top of the result: who is closest, how firmly, and the caveats that are true of this result.
import { byId, fill, fillInPlace, fillOrHide, h } from "./dom.js";
import { carry } from "./kept.js";
import { _, ngettext, sentences } from "./language.js";
import { writeAnswers, writeLink } from "./link.js";
import { featured, settle } from "./match.js";
import { basisNotes, forcedNote, headline, leadWords, runnerUp } from "./verdict.js";
import { lean, person, questionTopic, sideOf, topic } from "./words.js";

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
  fillOrHide("caution", named.map(forcedNote).find(Boolean));
  fillOrHide("basis", basisNotes(standings));
  fillOrHide("adjusted", sentences(leftOutNote(view), countedTwiceNote(view)));
  drawHighlights(view, named[0]);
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
    return ngettext("{count} scale counts twice.", "{count} scales count twice.", doubled.length);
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
 * The smallest gap with both on one side, and the largest gap.
 * @param {View} view
 * @param {Standing | undefined} standing
 */
function drawHighlights(view, standing) {
  if (!standing) return fillOrHide("highlights");

  const gaps = [];
  for (const [index, loss] of standing.losses.entries()) {
    if (loss === null) continue;
    gaps.push({
      index,
      size: loss / view.link.weights[index],
      ours: Number(view.places[index]),
      theirs: Number(standing.model[standing.basis][index].position),
    });
  }
  // Of equal gaps, the one with the firmer answer says more.
  gaps.sort((a, b) => settle(a.size - b.size) || settle(Math.abs(b.ours) - Math.abs(a.ours)));

  const alike = gaps.find(({ ours, theirs }) => sideOf(ours) === sideOf(theirs));
  const widest = gaps[gaps.length - 1];
  const isApart = widest !== alike && settle(widest.size) > 0;
  fillOrHide(
    "highlights",
    alike && highlight(view, standing, _("Most alike"), alike.index),
    isApart && highlight(view, standing, _("Furthest apart"), widest.index),
  );
}

/**
 * @param {View} view
 * @param {Standing} standing
 * @param {string} title
 * @param {number} index of a dimension
 */
function highlight({ field, places, visit }, { model, basis }, title, index) {
  /**
   * @param {string} kind
   * @param {string} name
   * @param {number | null} position
   */
  function side(kind, name, position) {
    const answer = lean(field, index, Number(position), basis);
    return h("p", {}, h(`i.mark.${kind}`), h(`strong.${kind}`, {}, name), " ", answer);
  }

  const dimension = field.dimensions[index];
  return h(
    "section.highlight",
    {},
    h("h2.kicker", {}, title),
    h("h3", {}, dimension.summary || topic(dimension)),
    side("you", person(visit), places[index]),
    side("model", model.display_name, model[basis][index].position),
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

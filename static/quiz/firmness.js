// The fold "How firm is this match?" It repeats the sentence on the lead, and then explains it.
import { fillOrHide, h, withElements } from "./dom.js";
import { _, ngettext, percent, sentences } from "./language.js";
import { countPresent, featured, middles } from "./match.js";
import { forcedNote, leadWords, verdictOf } from "./verdict.js";
import { namesOf } from "./words.js";

/** @param {View} view */
export function drawFirmness(view) {
  const { field, standings, upsets, lead } = view;
  const verdict = verdictOf(view, lead);
  fillOrHide("verdict", leadWords(view, lead));
  fillOrHide("luck", explanation(view, verdict));
  fillOrHide("firm", smallChanges(view, verdict));
  fillOrHide("upsets", ...upsets.map((upset) => upsetItem(field, upset)));
  fillOrHide("middle", sentences(...featured(standings).map(middleNote)));
}

/**
 * @param {View} view
 * @param {Verdict} verdict
 */
function explanation({ field, lead }, verdict) {
  const share = percent(field.rules.lead_share);
  switch (verdict) {
    case "few":
      return _("The questions that were skipped could well put another model first.");
    case "toss-up":
      return _("Which model is closest in this run is hardly steadier than chance.");
    case "tied":
      return _("Their scores are the same, so none of them leads.");
    case "once":
      return _("With one reply to each question, we cannot tell how much of a score is luck.");
    case "older":
      return _("This run was analysed before we could test a lead against luck in the replies.");
    case "incomparable":
      return _(
        "We can test a lead against luck in the models’ replies only when all of them are scored on the same questions. Here they are not.",
      );
    case "unknown":
      return _("The file for that test did not load. Reload the page to try again.");
    case "resolved":
      return _(
        "We shifted every model’s answers as chance might, many times over, and the leader stayed ahead of each other model at least {share} of the time.",
        { share },
      );
    case "unresolved":
      return _(
        "We shifted every model’s answers as chance might, many times over, and the leader stayed ahead of {names} less than {share} of the time. Asked again, the models could change places.",
        { share, names: namesOf(lead.rivals) },
      );
    default:
      return "";
  }
}

/**
 * That no small change would alter the match must not make a doubtful one sound firm.
 * @param {View} view
 * @param {Verdict} verdict
 */
function smallChanges({ upsets }, verdict) {
  const count = new Set(upsets.map((upset) => upset.index)).size;
  if (count) {
    return ngettext(
      "Moving one answer by just one stop would alter who is closest.",
      "Moving any of {count} answers by just one stop would alter who is closest.",
      count,
    );
  }
  if (verdict === "tied") return _("No single answer, moved by one stop, would break the tie.");
  if (verdict === "resolved") {
    return _("No single answer, moved by one stop, would alter who is closest.");
  }
  return "";
}

/**
 * @param {Field} field
 * @param {View["upsets"][number]} upset
 */
function upsetItem(field, { index, stop, leaders }) {
  const id = `upset-${index}-${stop}`;
  const number = index + 1;
  const sentence = ngettext(
    "“{option}” on question {number} would put {names} first.",
    "“{option}” on question {number} would put {names} joint first.",
    leaders.length,
    { number },
  );
  const option = field.questions[index].options[stop - 1];
  const names = h("strong", {}, namesOf(leaders));
  return h(
    "li",
    { "data-question": number, "data-stop": stop },
    h("span", { id }, ...withElements(sentence, { option, names })),
    h("button.button", { "aria-describedby": id }, _("Try it")),
  );
}

/**
 * The other ways in which a leader comes to sit in the middle.
 * @param {Standing} standing
 */
function middleNote(standing) {
  const middle = middles(standing);
  const some = middle.all.length;
  const flipped = middle.ordered.length;
  const all = countPresent(standing.losses);
  if (all === 1) return "";

  const oftenFlipped = flipped >= all / 4;
  const mostlyInTheMiddle = 3 * some >= 2 * all && !forcedNote(standing);
  if (!oftenFlipped && !mostlyInTheMiddle) return "";

  const values = { some, all, flipped, name: standing.model.display_name };
  return sentences(
    _(
      "{name} sits near the middle on {some} of {all} scales, and the middle is fairly close to anyone.",
      values,
    ),
    flipped &&
      _("On {flipped} of them it did not keep its side when the options were reversed.", values),
  );
}

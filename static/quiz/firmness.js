// The fold "How firm is this match?"
import { byId, fillOrHide, h, withElements } from "./dom.js";
import { _, ngettext, sentences } from "./language.js";
import { featured } from "./match.js";
import { middleNote } from "./verdict.js";
import { namesOf } from "./words.js";

/**
 * The fold that says which small changes would alter who is closest.
 * @param {View} view
 */
export function drawFirmness({ field, standings, upsets, lead }) {
  const count = new Set(upsets.map((upset) => upset.index)).size;
  if (count) {
    fillOrHide(
      "firm",
      ngettext(
        "Moving one answer by just one stop would alter who is closest.",
        "Moving any of {count} answers by just one stop would alter who is closest.",
        count,
      ),
    );
  } else {
    fillOrHide("firm", _("No single answer, moved by one stop, would alter who is closest."));
  }
  fillOrHide("upsets", ...upsets.map((upset) => upsetItem(field, upset)));
  fillOrHide("middle", sentences(...featured(standings).map(middleNote)));
  byId("untested").hidden = lead.status !== "incomparable";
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

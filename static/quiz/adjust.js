// Changing an answer on the result, leaving it out or counting it twice, and the small changes that would matter.
import { control, fill, h, part, say, weave } from "./dom.js";
import { _, ngettext } from "./language.js";
import { writeLink } from "./link.js";
import { featured, leaders, rank } from "./match.js";
import * as words from "./words.js";

/** The latest answer to each question, so that one that was left out can be taken back in. @type {Stops} */
let given;

const weightRadios = () => [...part("weight").querySelectorAll("input")];

/** The dimensions that a question counts towards. @param {Field} field @param {number} index */
const scalesOf = ({ dimensions }, index) => dimensions.flatMap(({ items }, i) => (items.some(([item]) => item === index) ? [i] : []));

/** @param {() => View} now @param {(id: string, link: Link) => void} change redraws, holding that control still @param {() => void} save */
export function listenForChanges(now, change, save) {
  const { field, visit } = now();
  given = visit.given;
  fill(part("which"), ...field.questions.map((_, value) => h("option", { value }, `${value + 1}. ${words.questionTopic(field, value)}`)));
  /** @param {string} id @param {number | null} stop @param {number} [weight] */
  const set = (id, stop, weight) => {
    const { link } = now(), index = +control("which").value;
    const stops = link.stops.map((old, i) => (i === index ? stop : old));
    change(id, { ...link, stops, weights: link.weights.map((old, i) => (scalesOf(field, index).includes(i) ? weight ?? old : old)) });
  };
  part("which").onchange = () => drawEditor(now());
  part("slider").oninput = () => set("slider", +control("slider").value);
  part("slider").onchange = save;
  for (const radio of weightRadios()) {
    radio.onchange = () => {
      const index = +control("which").value, alone = scalesOf(field, index).every((i) => field.dimensions[i].items.length === 1);
      set("weight", +radio.value ? given[index] : null, +radio.value || (alone ? 1 : undefined));
      save();
    };
  }
  part("undo").onclick = () => {
    change("slider", visit.original);
    save();
    part("slider").focus();
  };
  part("upsets").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { question, stop } = /** @type {HTMLElement} */ (target.parentElement).dataset;
    part("editor").setAttribute("open", "");
    control("which").value = `${Number(question) - 1}`;
    set("slider", Number(stop));
    save();
    part("slider").focus();
    part("editor").scrollIntoView();
  };
}

/** @param {View} view */
export function drawEditor({ field, link, visit }) {
  given = link.stops.map((stop, i) => stop ?? given[i]);
  const index = +control("which").value, { text, ends, options } = field.questions[index], stop = link.stops[index];
  const name = stop ? options[stop - 1] : _("Left out. Move the slider to answer it."), scales = scalesOf(field, index);
  const shared = scales.map((i) => field.dimensions[i]).filter(({ items }) => items.length > 1);
  fill(part("scenario"), text);
  fill(part("sides"), ...(ends?.map(({ label }) => label) ?? [options[0], options.at(-1)]).map((label) => h("span", {}, label)));
  fill(part("answer"), name);
  say("whole", shared.length > 0 && _("Counting twice applies to the whole scale: {scales}.", { scales: shared.map(words.topic).join("; ") }));
  control("slider").max = `${options.length}`;
  control("slider").value = `${given[index] ?? Math.ceil(options.length / 2)}`;
  part("slider").setAttribute("aria-valuetext", name);
  part("slider").classList.toggle("out", !stop);
  const isLast = link.stops.every((other, i) => i === index || !other);
  for (const radio of weightRadios()) {
    radio.checked = +radio.value === (stop ? link.weights[scales[0]] : 0);
    radio.disabled = +radio.value ? !given[index] : isLast;
  }
  control("undo").disabled = writeLink(link) === writeLink(visit.original);
}

/** @param {View} view */
export function drawFirmness({ field, link, places, standings, upsets, lead }) {
  const count = new Set(upsets.map((change) => change.index)).size;
  part("firmness").hidden = !standings[0].closest;
  say("firm-title", count ? _("See which small changes would alter who is closest") : _("How firm is this match?"));
  say("firm", count
    ? ngettext("Moving one answer by just one stop would alter who is closest.", "Moving any of {count} answers by just one stop would alter who is closest.", count)
    : _("No single answer, moved by one stop, would alter who is closest."));
  say("upsets", ...upsets.map(({ index, stop, leaders }) => {
    const id = `upset-${index}-${stop}`, number = index + 1;
    const sentence = ngettext("“{option}” on question {number} would put {names} first.", "“{option}” on question {number} would put {names} joint first.", leaders.length, { number });
    return h("li", { "data-question": number, "data-stop": stop },
      h("span", { id }, ...weave(sentence, { option: field.questions[index].options[stop - 1], names: h("strong", {}, words.names(leaders)) })),
      h("button.button", { "aria-describedby": id }, _("Try it")));
  }));
  part("untested").hidden = lead.status !== "incomparable";
  say("middle", featured(standings).map(words.middleNote).join(" ").trim());
  const names = words.names(leaders(rank(field, link, (model) => model.first_only)));
  part("unforced").hidden = !standings.some((s) => s.steady && s.model[s.basis].some((point, i) => places[i] !== null && point.second_share));
  say("without", names ? _("Without those second answers, the closest would be {names}.", { names }) : _("Without those second answers, no model would be closest."));
}

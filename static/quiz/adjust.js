// Changing an answer on the result, leaving it out or counting it twice, and the small changes that would matter.
import { control, fill, h, part, say } from "./dom.js";
import { writeLink } from "./link.js";
import { featured, leaders, rank } from "./match.js";
import * as words from "./words.js";

/** The latest answer to each question, so that one that was left out can be taken back in. @type {Stops} */
let given;

const weightRadios = () => [...part("weight").querySelectorAll("input")];

/** @param {() => View} now @param {(id: string, link: Link) => void} change redraws, holding that control still @param {() => void} save */
export function listenForChanges(now, change, save) {
  const { field, visit } = now();
  given = visit.given;
  fill(part("which"), ...field.dimensions.map((d, value) => h("option", { value }, `${value + 1}. ${words.topic(d)}`)));
  /** @param {string} id @param {number | null} stop @param {number} [weight] */
  const set = (id, stop, weight) => {
    const { link } = now(), index = +control("which").value;
    const stops = link.stops.map((old, i) => (i === index ? stop : old));
    change(id, { ...link, stops, weights: link.weights.map((old, i) => (i === index ? weight ?? old : old)) });
  };
  part("which").onchange = () => drawEditor(now());
  part("slider").oninput = () => set("slider", +control("slider").value);
  part("slider").onchange = save;
  for (const radio of weightRadios()) {
    radio.onchange = () => {
      set("weight", +radio.value ? given[+control("which").value] : null, +radio.value || 1);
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
  const index = +control("which").value, dimension = field.dimensions[index], stop = link.stops[index];
  const name = stop ? words.stopName(field, dimension, stop) : "Left out. Move the slider to answer it.";
  fill(part("scenario"), dimension.question.text);
  fill(part("sides"), ...dimension.question.options.map(({ label }) => h("span", {}, label)));
  fill(part("answer"), name);
  control("slider").value = `${given[index] ?? 5}`;
  part("slider").setAttribute("aria-valuetext", name);
  part("slider").classList.toggle("out", !stop);
  const isLast = link.stops.every((other, i) => i === index || !other);
  for (const radio of weightRadios()) {
    radio.checked = +radio.value === (stop ? link.weights[index] : 0);
    radio.disabled = +radio.value ? !given[index] : isLast;
  }
  control("undo").disabled = writeLink(link) === writeLink(visit.original);
}

/** @param {View} view */
export function drawFirmness({ field, link, standings, upsets, lead }) {
  const count = new Set(upsets.map((change) => change.index)).size;
  part("firmness").hidden = !standings[0].closest;
  say("firm-title", count ? "See which small changes would alter who is closest" : "How firm is this match?");
  say("firm", count
    ? `Moving ${count > 1 ? `any of ${count} answers` : "one answer"} by just one stop would alter who is closest.`
    : "No single answer, moved by one stop, would alter who is closest.");
  say("upsets", ...upsets.map(({ index, stop, leaders }) => {
    const id = `upset-${index}-${stop}`;
    return h("li", { "data-question": index + 1, "data-stop": stop },
      h("span", { id }, `“${words.stopName(field, field.dimensions[index], stop)}” on question ${index + 1} would put `,
        h("strong", {}, words.names(leaders)), leaders.length > 1 ? " joint first." : " first."),
      h("button.button", { "aria-describedby": id }, "Try it"));
  }));
  part("untested").hidden = lead.status !== "incomparable";
  say("middle", featured(standings).map(words.middleNote).join(" ").trim());
  const unforced = leaders(rank(field, link, (model) => model.first_only));
  part("unforced").hidden = !standings.some((s) => s.steady && s.model[s.basis].some((point, i) => link.stops[i] && point.second_share));
  say("without", `Without those second answers, ${words.names(unforced) || "no model"} would be closest.`);
}

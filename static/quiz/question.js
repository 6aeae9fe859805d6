// One question on the screen, and the ways of answering it.
import { fill, focusHeading, h, part, showScreen } from "./dom.js";
import { _ } from "./language.js";

const PAUSE = 300;
let pause = 0;

export function cancelPause() {
  clearTimeout(pause);
  pause = 0;
}

/** @param {Field} field @param {number} step @param {Stops} stops @param {QuestionActions} actions */
export function showQuestion(field, step, stops, actions) {
  const question = field.questions[step];
  const count = _("Question {number} of {total}", { number: step + 1, total: stops.length });
  const radios = question.options.map((_, i) => h("input", { type: "radio", name: "stop", value: i + 1, ...(i + 1 === stops[step] && { checked: "" }) }));
  showScreen("question", count);
  fill(part("count"), count);
  fill(part("progress"), ...stops.map((stop, i) => h(i === step ? "i.here" : stop ? "i.done" : "i"))).classList.toggle("many", stops.length > 30);
  fill(part("heading"), question.text);
  if (question.ends) drawScale(field, question, radios, step % 2 > 0);
  else fill(part("options"), ...radios.map((radio, i) => h("label", {}, radio, question.options[i])));
  part("question").className = question.ends ? "scaled" : "listed";
  part("back").hidden = part("restart").hidden = !step;
  part("next").hidden = !stops[step];
  listen(actions);
  focusHeading();
}

/** Every other scale is drawn in reverse. @param {Field} field @param {Question} question @param {HTMLElement[]} radios @param {boolean} reversed */
function drawScale({ degrees }, { ends, options }, radios, reversed) {
  const sides = /** @type {<T>(list: T[]) => T[]} */ ((list) => (reversed ? [...list].reverse() : list));
  radios.forEach((radio, i) => radio.setAttribute("aria-label", options[i]));
  fill(part("ends"), ...sides(ends ?? []).map(response));
  fill(part("stops"), ...sides(radios));
  fill(part("degrees"), ...[0, 4, 0].map((i) => h("span", {}, degrees[i])));
}

/** @param {{label: string, text: string}} option */
function response({ label, text }) {
  if (!text.startsWith(`${label}:`)) return h("p", {}, text);
  return h("p", {}, h("strong", {}, label, h("b.visually-hidden", {}, ":")), h("span", {}, text.slice(label.length + 1)));
}

/** @param {QuestionActions} actions */
function listen({ save, advance }) {
  const radios = [...part("question").querySelectorAll("input")];
  const checked = () => radios.find((radio) => radio.checked);
  const point = (radio = checked()) => {
    part("ends").dataset.side = radio ? (radios.indexOf(radio) < 5 ? "left" : "right") : "";
    fill(part("reading"), radio?.getAttribute("aria-label") ?? _("Pick the circle that fits you best."));
  };
  const commit = (/** @type {HTMLInputElement} */ radio) => {
    radio.checked = true;
    point();
    save(+radio.value);
    pause = setTimeout(advance, PAUSE);
  };
  for (const radio of radios) {
    radio.onclick = (event) => {
      // A slow double click can outlast the pause.
      const again = event.detail > 1 && /** @type {PointerEvent} */ (event).pointerType === "mouse";
      if (pause || again) event.preventDefault();
      else commit(radio);
    };
    radio.onpointermove = (event) => pause || event.pointerType !== "mouse" || point(radio);
    radio.onpointerleave = () => point();
  }
  // Next takes the stop that is shown as chosen, which the arrow keys may have moved.
  part("next").onclick = () => {
    if (pause) return;
    if (!checked()?.defaultChecked) save(Number(checked()?.value));
    advance();
  };
  // Browsers send a click when an arrow moves between radios, and none for Enter, so the keys are handled here.
  part("question").onkeydown = (event) => {
    const at = radios.findIndex((radio) => radio === event.target);
    const move = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Enter: 0, " ": 0 }[event.key];
    if (at < 0 || move === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    if (pause) return;
    if (!move) return event.repeat || commit(radios[at]);
    const next = radios[at + move] ?? radios[at];
    next.checked = true;
    next.focus();
    part("next").hidden = false;
    point();
  };
  point();
}

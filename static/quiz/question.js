// One question on the screen, and the ways of answering it.
import { fill, focusHeading, h, part, showScreen } from "./dom.js";
import { stopName } from "./words.js";

const PAUSE = 300;
let pause = 0;

export function cancelPause() {
  clearTimeout(pause);
  pause = 0;
}

/** @param {Field} field @param {number} step @param {Stops} stops @param {QuestionActions} actions */
export function showQuestion(field, step, stops, actions) {
  const dimension = field.dimensions[step];
  const count = `Question ${step + 1} of ${stops.length}`;
  const sides = /** @type {<T>(list: T[]) => T[]} */ ((list) => (step % 2 ? [...list].reverse() : list));
  showScreen("question", count);
  fill(part("count"), count);
  fill(part("progress"), ...stops.map((stop, i) => h(i === step ? "i.here" : stop ? "i.done" : "i")));
  fill(part("heading"), dimension.question.text);
  fill(part("ends"), ...sides(dimension.question.options).map(response));
  fill(part("stops"), ...sides([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]).map((value) =>
    h("input", { type: "radio", name: "stop", value, "aria-label": stopName(field, dimension, value), ...(value === stops[step] && { checked: "" }) })));
  fill(part("degrees"), ...[0, 4, 0].map((i) => h("span", {}, field.degrees[i])));
  part("back").hidden = part("restart").hidden = !step;
  part("next").hidden = !stops[step];
  listen(actions);
  focusHeading();
}

/** @param {{label: string, text: string}} option */
function response({ label, text }) {
  if (!text.startsWith(`${label}:`)) return h("p", {}, text);
  return h("p", {}, h("strong", {}, label, h("b.visually-hidden", {}, ":")), h("span", {}, text.slice(label.length + 1)));
}

/** @param {QuestionActions} actions */
function listen({ save, advance }) {
  const radios = [...part("stops").querySelectorAll("input")];
  const checked = () => radios.find((radio) => radio.checked);
  const point = (radio = checked()) => {
    part("ends").dataset.side = radio ? (radios.indexOf(radio) < 5 ? "left" : "right") : "";
    fill(part("reading"), radio?.getAttribute("aria-label") ?? "Pick the circle that fits you best.");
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

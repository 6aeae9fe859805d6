// One question on the screen, and the ways of answering it.
import { byId, fill, fillOrHide, focusHeading, h, showScreen } from "./dom.js";
import { SKIPPED } from "./kept.js";
import { _ } from "./language.js";

const PAUSE_MS = 300;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The timer between an answer and the next question. */
let pause = 0;

export function cancelPause() {
  clearTimeout(pause);
  pause = 0;
}

/**
 * @param {Field} field
 * @param {number} step
 * @param {Stops} stops null where a question has not come up yet
 * @param {QuestionActions} actions
 */
export function showQuestion(field, step, stops, actions) {
  const question = field.questions[step];
  const count = _("Question {number} of {total}", { number: step + 1, total: stops.length });
  showScreen("question", count);
  fill(byId("count"), count);
  fill(byId("heading"), question.text);
  drawProgress(step, stops);

  const radios = question.options.map((_, i) => radioFor(i + 1, stops[step]));
  if (question.ends) drawScale(field, question, radios, step % 2 > 0);
  else
    fill(byId("options"), ...radios.map((radio, i) => h("label", {}, radio, question.options[i])));

  byId("question").className = question.ends ? "scaled" : "listed";
  byId("back").hidden = byId("restart").hidden = !step;
  byId("next").hidden = stops[step] === null;
  drawSkip(stops[step] === SKIPPED);
  listen(actions);
  focusHeading();
}

/** @param {boolean} isSkipped */
function drawSkip(isSkipped) {
  byId("skip").setAttribute("aria-pressed", `${isSkipped}`);
  fillOrHide("skipped", isSkipped && _("You skipped this question."));
}

/**
 * @param {number} stop
 * @param {number | null} chosen
 */
function radioFor(stop, chosen) {
  const radio = h("input", { type: "radio", name: "stop", value: stop });
  radio.toggleAttribute("checked", stop === chosen);
  return radio;
}

/**
 * @param {number} step
 * @param {Stops} stops
 */
function drawProgress(step, stops) {
  const marks = stops.map((stop) => h(stop ? "i.done" : "i"));
  for (const [i, mark] of marks.entries()) mark.classList.toggle("skipped", stops[i] === SKIPPED);
  marks[step].className = "here";
  fill(byId("progress"), ...marks).classList.toggle("many", stops.length > 30);
}

/**
 * Every other scale is drawn in reverse.
 * @param {Field} field
 * @param {Question} question
 * @param {HTMLElement[]} radios
 * @param {boolean} reversed
 */
function drawScale({ degrees }, { ends, options }, radios, reversed) {
  for (const [i, radio] of radios.entries()) radio.setAttribute("aria-label", options[i]);
  const captions = (ends ?? []).map(endCaption);
  if (reversed) {
    captions.reverse();
    radios.reverse();
  }
  fill(byId("ends"), ...captions);
  fill(byId("stops"), ...radios);

  const outerMiddleOuter = [degrees[0], degrees[4], degrees[0]];
  fill(byId("degrees"), ...outerMiddleOuter.map((degree) => h("span", {}, degree)));
}

/** @param {{label: string, text: string}} option */
function endCaption({ label, text }) {
  if (!text.startsWith(`${label}:`)) return h("p", {}, text);
  const heading = h("strong", {}, label, h("b.visually-hidden", {}, ":"));
  return h("p", {}, heading, h("span", {}, text.slice(label.length + 1)));
}

/** In their order on the screen. */
const shownRadios = () => [...byId("question").querySelectorAll("input")];

const checkedRadio = () => shownRadios().find((radio) => radio.checked);

/** Names a stop under the scale, and lights up its end. */
function describe(radio = checkedRadio()) {
  if (radio) byId("ends").dataset.side = shownRadios().indexOf(radio) < 5 ? "left" : "right";
  else byId("ends").dataset.side = "";
  fill(
    byId("reading"),
    radio?.getAttribute("aria-label") ?? _("Pick the circle that fits you best."),
  );
}

/**
 * @param {HTMLInputElement | null} radio null skips the question
 * @param {QuestionActions} actions
 */
function choose(radio, { save, advance }) {
  for (const one of shownRadios()) one.checked = one === radio;
  describe();
  drawSkip(!radio);
  save(radio ? Number(radio.value) : SKIPPED);
  pause = setTimeout(advance, PAUSE_MS);
}

/**
 * @param {MouseEvent} event
 * @param {HTMLInputElement | null} radio
 * @param {QuestionActions} actions
 */
function handleClick(event, radio, actions) {
  // A slow double click can outlast the pause.
  const isMouse = /** @type {PointerEvent} */ (event).pointerType === "mouse";
  if (pause || (isMouse && event.detail > 1)) event.preventDefault();
  else choose(radio, actions);
}

/** @param {QuestionActions} actions */
function listen(actions) {
  for (const radio of shownRadios()) {
    radio.onclick = (event) => handleClick(event, radio, actions);
    radio.onpointermove = (event) => {
      if (!pause && event.pointerType === "mouse") describe(radio);
    };
    radio.onpointerleave = () => describe();
  }

  byId("skip").onclick = (event) => handleClick(event, null, actions);

  // Next takes the stop that is shown as chosen, which the arrow keys may have moved.
  byId("next").onclick = () => {
    if (pause) return;
    const radio = checkedRadio();
    if (radio && !radio.defaultChecked) actions.save(Number(radio.value));
    actions.advance();
  };

  byId("question").onkeydown = (event) => handleKey(event, actions);
  describe();
}

/**
 * Browsers send a click when an arrow moves between radios, and none for Enter.
 * @param {KeyboardEvent} event
 * @param {QuestionActions} actions
 */
function handleKey(event, actions) {
  const radios = shownRadios();
  const at = radios.findIndex((radio) => radio === event.target);
  const move = ARROWS[event.key];
  const chooses = event.key === "Enter" || event.key === " ";
  if (at < 0 || !(move || chooses) || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  if (pause) return;

  if (move) {
    const next = radios[at + move] ?? radios[at];
    next.checked = true;
    next.focus();
    byId("next").hidden = false;
    drawSkip(false);
    describe();
  } else if (!event.repeat) {
    choose(radios[at], actions);
  }
}

// Changing an answer on the result, leaving it out or counting it twice.
import { byId, fill, fillOrHide, h, inputById } from "./dom.js";
import { _ } from "./language.js";
import { writeLink } from "./link.js";
import { questionTopic, topic } from "./words.js";

/**
 * The latest answer to each question, so that one that was left out can be taken back in.
 * @type {Stops}
 */
let given;

const weightRadios = () => [...byId("weight").querySelectorAll("input")];

const chosenQuestion = () => Number(inputById("which").value);

/**
 * @param {Dimension} dimension
 * @param {number} index of a question
 */
const includesQuestion = ({ items }, index) => items.some(([item]) => item === index);

/**
 * @param {Field} field
 * @param {number} index of a question
 */
const dimensionsOf = (field, index) =>
  field.dimensions.filter((one) => includesQuestion(one, index));

/** @param {Dimension} dimension */
const hasSeveralQuestions = ({ items }) => items.length > 1;

/**
 * @param {() => View} currentView
 * @param {(id: string, link: Link) => void} change redraws, holding that control still
 * @param {() => void} save
 */
export function listenForChanges(currentView, change, save) {
  const { field, visit } = currentView();
  given = visit.given;

  const options = field.questions.map((_, i) =>
    h("option", { value: i }, `${i + 1}. ${questionTopic(field, i)}`),
  );
  fill(byId("which"), ...options);
  byId("which").onchange = () => drawEditor(currentView());

  byId("slider").oninput = () =>
    change("slider", withAnswer(currentView(), Number(inputById("slider").value)));
  byId("slider").onchange = save;

  for (const radio of weightRadios()) {
    radio.onchange = () => {
      change("weight", withWeight(currentView(), Number(radio.value)));
      save();
    };
  }

  byId("undo").onclick = () => {
    change("slider", visit.original);
    save();
    byId("slider").focus();
  };

  // "Try it", beside a small change that would alter who is closest.
  byId("upsets").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { question, stop } = /** @type {HTMLElement} */ (target.parentElement).dataset;
    byId("editor").setAttribute("open", "");
    inputById("which").value = `${Number(question) - 1}`;
    change("slider", withAnswer(currentView(), Number(stop)));
    save();
    byId("slider").focus();
    byId("editor").scrollIntoView();
  };
}

/**
 * The link with another answer to the chosen question.
 * @param {View} view
 * @param {number | null} stop
 * @returns {Link}
 */
function withAnswer({ link }, stop) {
  const stops = [...link.stops];
  stops[chosenQuestion()] = stop;
  return { ...link, stops };
}

/**
 * The link with another weight on the chosen question.
 * @param {View} view
 * @param {number} weight 0 leaves it out
 * @returns {Link}
 */
function withWeight(view, weight) {
  const { field } = view;
  const index = chosenQuestion();
  const link = withAnswer(view, weight ? given[index] : null);

  // A scale keeps its weight while it has other questions.
  if (!weight && dimensionsOf(field, index).some(hasSeveralQuestions)) return link;

  const weights = field.dimensions.map((dimension, i) =>
    includesQuestion(dimension, index) ? weight || 1 : link.weights[i],
  );
  return { ...link, weights };
}

/** @param {View} view */
export function drawEditor(view) {
  const { field, link, visit } = view;
  given = link.stops.map((stop, i) => stop ?? given[i]);

  const index = chosenQuestion();
  drawSlider(field.questions[index], link.stops[index], given[index]);
  drawWeight(view, index);
  inputById("undo").disabled = writeLink(link) === writeLink(visit.original);
}

/**
 * @param {Question} question
 * @param {number | null} stop null if it is left out
 * @param {number | null} latest
 */
function drawSlider({ text, ends, options }, stop, latest) {
  const sides = ends?.map((end) => end.label) ?? [options[0], options.at(-1)];
  const answer = stop ? options[stop - 1] : _("Left out. Move the slider to answer it.");
  fill(byId("scenario"), text);
  fill(byId("sides"), ...sides.map((label) => h("span", {}, label)));
  fill(byId("answer"), answer);

  const slider = inputById("slider");
  slider.max = `${options.length}`;
  slider.value = `${latest ?? Math.ceil(options.length / 2)}`;
  slider.setAttribute("aria-valuetext", answer);
  slider.classList.toggle("out", !stop);
}

/**
 * @param {View} view
 * @param {number} index of a question
 */
function drawWeight({ field, link }, index) {
  const dimensions = dimensionsOf(field, index);
  const weight = link.stops[index] ? link.weights[field.dimensions.indexOf(dimensions[0])] : 0;
  const isLastAnswer = link.stops.every((stop, i) => i === index || !stop);
  for (const radio of weightRadios()) {
    const leavesOut = radio.value === "0";
    radio.checked = Number(radio.value) === weight;
    radio.disabled = leavesOut ? isLastAnswer : !given[index];
  }

  const scales = dimensions.filter(hasSeveralQuestions).map(topic).join("; ");
  fillOrHide(
    "whole",
    scales && _("Counting twice applies to the whole scale: {scales}.", { scales }),
  );
}

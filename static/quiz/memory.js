// What a tab remembers of a visit. It is kept in the tab's storage and in its history entries, so that
// a reload resumes even where storage is blocked.
import { keep, keepAnswers, recall, recallAnswers, writeAnswers } from "./link.js";

/** @type {Memory} */
export const memory = { revision: 0, answers: {}, weights: {}, compareWith: null, made: {} };

/** Takes up the newest copy: another page of this tab may have moved on since this one was shown. */
export function refresh() {
  for (const copy of [stored(), history.state?.memory]) {
    if (copy && (copy.revision ?? 0) >= memory.revision) Object.assign(memory, copy);
  }
}

function stored() {
  try {
    return JSON.parse(`${sessionStorage.getItem("valuesite")}`);
  } catch {
    return null;
  }
}

/** @param {object} [place] where in the visit this history entry is */
export function remember(place = history.state) {
  memory.revision++;
  history.replaceState({ ...place, memory }, "");
  try {
    sessionStorage.setItem("valuesite", JSON.stringify(memory));
  } catch {}
}

export function eraseAnswers() {
  Object.assign(memory, { answers: {}, weights: {} });
  remember();
}

/** Answering a question again takes it back in, if it was left out. @param {Dimension} dimension @param {number} stop */
export function saveAnswer({ question: { fingerprint } }, stop) {
  memory.answers[fingerprint] = stop;
  if (memory.weights[fingerprint] === 0) delete memory.weights[fingerprint];
  remember();
}

/** The visitor's answers, with what they left out or counted twice on their result. @param {Field} field @returns {Link} */
export function ownLink(field) {
  const weights = recall(field, memory.weights);
  return {
    run: field.run,
    stops: recall(field, memory.answers).map((stop, i) => (weights[i] === 0 ? null : stop)),
    weights: weights.map((weight) => weight || 1),
    friend: recallAnswers(field, memory.compareWith),
  };
}

/** @param {Link} link */
const keyOf = (link) => `r=${link.run}&${writeAnswers(link)}`;

/** @param {Link} link */
export const isOwn = (link) => keyOf(link) in memory.made;

/** @param {Link} link */
export function markOwn(link) {
  memory.made[keyOf(link)] = true;
}

/** Whether the link holds the answers that the questions would show. @param {Field} field @param {Link} link */
export const isLatest = (field, link) => isOwn(link) && keyOf(link) === keyOf(ownLink(field));

/** Makes a changed result the visitor's answers. @param {Field} field @param {Link} link */
export function adopt(field, link) {
  Object.assign(memory.answers, keep(field, link.stops));
  field.dimensions.forEach(({ question }, i) => (memory.weights[question.fingerprint] = link.stops[i] ? link.weights[i] : 0));
  compareWith(field, link.friend);
}

/** Whom the visitor's next result is set beside. @param {Field} field @param {Answers | null} friend */
export function compareWith(field, friend) {
  memory.compareWith = friend && keepAnswers(field, friend);
}

// What a tab remembers of a visit. It is kept in the tab's storage and in its history entries, so
// that a reload resumes even where storage is blocked.
import {
  SKIPPED,
  dimensionKeys,
  keep,
  keepAnswers,
  keepGuest,
  recall,
  recallAnswers,
  recallGuest,
  recallWeights,
} from "./kept.js";
import { writeAnswers, writeLink } from "./link.js";

/**
 * @param {string} quiz
 * @returns {Memory}
 */
const blank = (quiz) => ({
  quiz,
  revision: 0,
  answers: {},
  weights: {},
  compareWith: null,
  guest: null,
  made: {},
});

export const memory = blank("");

/**
 * Takes up this quiz's newest copy: another page of the tab may have moved on since this one was
 * shown.
 * @param {Field} field
 */
export function refresh({ quiz: { slug } }) {
  if (memory.quiz !== slug) Object.assign(memory, blank(slug));
  for (const copy of [stored(), history.state?.memory]) {
    if (copy?.quiz === slug && copy.revision >= memory.revision) Object.assign(memory, copy);
  }
}

function stored() {
  try {
    return JSON.parse(`${sessionStorage.getItem(`valuesite:${memory.quiz}`)}`);
  } catch {
    return null;
  }
}

/** @param {object} [place] where in the visit this history entry is */
export function remember(place = history.state) {
  memory.revision++;
  history.replaceState({ ...place, memory }, "");
  try {
    sessionStorage.setItem(`valuesite:${memory.quiz}`, JSON.stringify(memory));
  } catch {
    // Storage is blocked or full, and the history entry has the copy.
  }
}

export function eraseAnswers() {
  Object.assign(memory, { answers: {}, weights: {} });
  remember();
}

/**
 * Answering a question again takes it back in, if it was left out.
 * @param {Question} question
 * @param {number} stop
 */
export function saveAnswer({ fingerprint }, stop) {
  memory.answers[fingerprint] = stop;
  if (memory.weights[fingerprint] === 0) delete memory.weights[fingerprint];
  remember();
}

/**
 * As the questions show them. One that was left out on the result shows as skipped.
 * @param {Field} field
 * @returns {Stops} null where a question has not come up yet
 */
export function ownStops(field) {
  const weights = recall(field, memory.weights);
  return recall(field, memory.answers).map((stop, i) => (weights[i] === 0 ? SKIPPED : stop));
}

/**
 * The visitor's answers, with what they left out or counted twice.
 * @param {Field} field
 * @returns {Link}
 */
export function ownLink(field) {
  return {
    run: field.run,
    stops: ownStops(field).map((stop) => stop || null),
    weights: recallWeights(field, memory.weights),
    friend: recallAnswers(field, memory.compareWith),
    guest: recallGuest(field, memory.guest),
  };
}

/** @param {Link} link */
const keyOf = (link) => `r=${link.run}&${writeAnswers(link)}`;

/**
 * By the whole link, as someone else's may hold the same answers beside a friend of theirs.
 * @param {Link} link
 */
export const isOwn = (link) => writeLink(link) in memory.made;

/** @param {Link} link */
export function markOwn(link) {
  memory.made[writeLink(link)] = keyOf(link);
}

/**
 * Whether the friend in this comparison is the visitor, to whom it has been sent back.
 * @param {Link} link
 */
export function isReturned(link) {
  if (!link.friend || isOwn(link)) return false;
  return Object.values(memory.made).includes(keyOf({ ...link, ...link.friend }));
}

/**
 * Whether the link holds the answers that the questions would show.
 * @param {Field} field
 * @param {Link} link
 */
export const isLatest = (field, link) => isOwn(link) && keyOf(link) === keyOf(ownLink(field));

/**
 * Makes a changed result the visitor's answers.
 * @param {Field} field
 * @param {Link} link
 */
export function adopt(field, link) {
  Object.assign(memory.answers, keep(field, link.stops));
  for (const [i, key] of dimensionKeys(field).entries()) memory.weights[key] = link.weights[i];
  for (const [i, { fingerprint }] of field.questions.entries()) {
    if (link.stops[i]) memory.weights[fingerprint] ||= 1;
    else memory.weights[fingerprint] = 0;
  }
  compareWith(field, link.friend);
  invite(field, link.guest);
}

/**
 * @param {Field} field
 * @param {Guest | null} guest
 */
export function invite(field, guest) {
  memory.guest = keepGuest(field, guest);
}

/**
 * Whom the visitor's next result is set beside.
 * @param {Field} field
 * @param {Answers | null} friend
 */
export function compareWith(field, friend) {
  memory.compareWith = keepAnswers(field, friend);
}

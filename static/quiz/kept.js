// Answers filed under their questions' wording, so that none is ever scored against a changed
// question.

/** In place of a stop, for a question that the visitor has passed over. */
export const SKIPPED = 0;

/** @param {Field} field */
const questionKeys = ({ questions }) => questions.map((question) => question.fingerprint);

/**
 * A dimension goes by its questions.
 * @param {Field} field
 */
export function dimensionKeys(field) {
  const keys = questionKeys(field);
  return field.dimensions.map(({ items }) => items.map(([index]) => keys[index]).join());
}

/**
 * @param {Field} field
 * @param {Stops} stops
 */
export function keep(field, stops, keys = questionKeys(field)) {
  /** @type {Kept} */
  const kept = {};
  for (const [i, stop] of stops.entries()) {
    if (stop) kept[keys[i]] = stop;
  }
  return kept;
}

/**
 * The kept values whose questions this run asks unchanged.
 * @param {Field} field
 * @param {Kept} kept
 * @returns {Stops}
 */
export function recall(field, kept, keys = questionKeys(field)) {
  return keys.map((key) => kept[key] ?? null);
}

/**
 * @param {Field} field
 * @param {Kept} kept
 */
export function recallWeights(field, kept) {
  return recall(field, kept, dimensionKeys(field)).map((weight) => weight || 1);
}

/**
 * @param {Field} field
 * @param {Answers | null} answers
 * @returns {KeptAnswers | null}
 */
export function keepAnswers(field, answers) {
  if (!answers) return null;
  return {
    stops: keep(field, answers.stops),
    weights: keep(field, answers.weights, dimensionKeys(field)),
  };
}

/**
 * Null if this run asks none of their questions.
 * @param {Field} field
 * @param {KeptAnswers | null} kept
 * @returns {Answers | null}
 */
export function recallAnswers(field, kept) {
  if (!kept) return null;
  const stops = recall(field, kept.stops);
  if (!stops.some(Boolean)) return null;
  return { stops, weights: recallWeights(field, kept.weights ?? {}) };
}

/**
 * @param {Field} field
 * @param {Guest | null} guest
 * @returns {Memory["guest"]}
 */
export function keepGuest(field, guest) {
  if (!guest) return null;
  return { id: guest.id, replies: guest.replies.map((stops) => keep(field, stops)) };
}

/**
 * @param {Field} field
 * @param {Memory["guest"]} kept
 * @returns {Guest | null}
 */
export function recallGuest(field, kept) {
  if (!kept) return null;
  const recalled = kept.replies.map((reply) => recall(field, reply));
  const replies = recalled.filter((stops) => stops.some(Boolean));
  return replies.length ? { id: kept.id, replies } : null;
}

/**
 * The same answers for another run, on the questions that both ask.
 * @param {Link} link
 * @param {Field} from
 * @param {Field} to
 * @returns {Link | null}
 */
export function carry(link, from, to) {
  const answers = recallAnswers(to, keepAnswers(from, link));
  if (!answers) return null;
  return {
    run: to.run,
    ...answers,
    friend: recallAnswers(to, keepAnswers(from, link.friend)),
    guest: recallGuest(to, keepGuest(from, link.guest)),
  };
}

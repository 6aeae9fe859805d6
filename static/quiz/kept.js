// Answers filed under their questions' wording, so that none is ever scored against a changed question.

/** @param {Field} field */
const questionKeys = ({ questions }) => questions.map(({ fingerprint }) => fingerprint);

/** A dimension goes by its questions. @param {Field} field */
export const dimensionKeys = ({ dimensions, questions }) => dimensions.map(({ items }) => items.map(([i]) => questions[i].fingerprint).join());

/** @param {Field} field @param {Stops} stops @returns {Kept} */
export const keep = (field, stops, keys = questionKeys(field)) => Object.fromEntries(stops.flatMap((stop, i) => (stop ? [[keys[i], stop]] : [])));

/** The kept values whose questions this run asks unchanged. @param {Field} field @param {Kept} kept @returns {Stops} */
export const recall = (field, kept, keys = questionKeys(field)) => keys.map((key) => kept[key] ?? null);

/** @param {Field} field @param {Kept} kept */
export const recallWeights = (field, kept) => recall(field, kept, dimensionKeys(field)).map((weight) => weight || 1);

/** @param {Field} field @param {Answers | null} answers @returns {KeptAnswers | null} */
export const keepAnswers = (field, answers) => answers && { stops: keep(field, answers.stops), weights: keep(field, answers.weights, dimensionKeys(field)) };

/** Null if this run asks none of their questions. @param {Field} field @param {KeptAnswers | null} kept @returns {Answers | null} */
export function recallAnswers(field, kept) {
  const stops = kept && recall(field, kept.stops);
  return stops?.some(Boolean) ? { stops, weights: recallWeights(field, kept?.weights ?? {}) } : null;
}

/** @param {Field} field @param {Guest | null} guest @returns {Memory["guest"]} */
export const keepGuest = (field, guest) => guest && { ...guest, replies: guest.replies.map((stops) => keep(field, stops)) };

/** @param {Field} field @param {Memory["guest"]} kept @returns {Guest | null} */
export function recallGuest(field, kept) {
  const replies = kept?.replies.map((one) => recall(field, one)).filter((stops) => stops.some(Boolean));
  return kept && replies?.length ? { ...kept, replies } : null;
}

/** The same answers for another run, on the questions that both ask. @param {Link} link @param {Field} from @param {Field} to @returns {Link | null} */
export function carry(link, from, to) {
  const [answers, friend] = [link, link.friend].map((one) => recallAnswers(to, keepAnswers(from, one)));
  return answers && { run: to.run, ...answers, friend, guest: recallGuest(to, keepGuest(from, link.guest)) };
}

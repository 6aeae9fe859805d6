// What a visitor has pasted and corrected on the page for asking a chatbot. They leave for another
// app twice, so it is kept in the tab's storage and, where that is blocked, in its history entry.

/**
 * One prompt's reply. Answers are filed by question, and numbered as that prompt has them.
 * @typedef {object} Round
 * @property {string} questions those that the prompt held when it was copied or answered
 * @property {string} text
 * @property {Kept} read
 * @property {Kept} corrections 0 leaves a question out
 * @property {boolean} isOutdated whether the prompt has changed since
 */

/** @typedef {{revision: number, chatbot: string, rounds: Round[]}} Draft */

/** @returns {Round} */
export const blankRound = () => ({
  questions: "",
  text: "",
  read: {},
  corrections: {},
  isOutdated: false,
});

/** @param {Field} field */
const keyOf = ({ quiz }) => `valuesite:ask:${quiz.slug}`;

/** @param {Field} field */
export const questionsOf = ({ questions }) => questions.map((one) => one.fingerprint).join();

/**
 * The newest copy: another page of the tab may have moved on since this one was shown.
 * @param {Field} field
 * @returns {Draft}
 */
export function loadDraft(field) {
  let draft = { revision: 0, chatbot: "", rounds: [blankRound(), blankRound()] };
  for (const copy of [history.state?.[keyOf(field)], stored(field)]) {
    if (copy?.revision > draft.revision) draft = copy;
  }
  return { ...draft, rounds: draft.rounds.map((round) => upToDate(round, field)) };
}

/** @param {Field} field */
function stored(field) {
  try {
    return JSON.parse(`${sessionStorage.getItem(keyOf(field))}`);
  } catch {
    return null;
  }
}

/**
 * A reply goes by its prompt's numbers, so it cannot be read against another. Its answers to the
 * questions that have not changed stay, as if the visitor had chosen them.
 * @param {Round} round
 * @param {Field} field
 * @returns {Round}
 */
function upToDate(round, field) {
  if (!round.questions || round.questions === questionsOf(field)) return round;
  return {
    ...blankRound(),
    corrections: { ...round.read, ...round.corrections },
    isOutdated: true,
  };
}

/**
 * @param {Field} field
 * @param {Draft} draft
 */
export function saveDraft(field, draft) {
  draft.revision++;
  try {
    sessionStorage.setItem(keyOf(field), JSON.stringify(draft));
  } catch {
    // Storage is blocked or full, and the history entry has the copy.
  }
  try {
    history.replaceState({ [keyOf(field)]: draft }, "");
  } catch {
    // Safari refuses a hundred of these in quick succession, as typing can make.
  }
}

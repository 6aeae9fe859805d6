// "Question by question": a row for each question, with a cell for each option and a mark for each
// model. question_rows.js fills a row when it is opened.
import { byId, fill, h } from "./dom.js";
import { guestName } from "./guests.js";
import { highlightsOf } from "./highlights.js";
import { _, ngettext, sentences } from "./language.js";
import { featured, sum } from "./match.js";
import { foldLowerScores } from "./scores.js";
import { friendName, person, questionTopic, sideWords, stanceSentence, timesOf } from "./words.js";

const MOST_WORDS = 300;
// Quotes are folded before they leave fewer rows than this in sight.
const FEWEST_ROWS = 4;
// Options head the columns if they fit a phone.
const MOST_COLUMNS = 5;
const LONGEST_HEADING = 20;

/**
 * They last as long as the page, so that an open row survives a new answer.
 * @type {HTMLElement[]}
 */
let rows;
/**
 * The words that the rows may take. Undefined until the rest of the result is drawn.
 * @type {number | undefined}
 */
let room;

/** @param {Field} field */
export function startQuestions(field) {
  room = undefined;
  rows = field.questions.map((_, i) => {
    const fold = h("details", { "data-table": "question", "data-key": i }, h("summary"), h("div"));
    return h("li", { "data-row": i + 1 }, fold, h("div.quotes"));
  });

  const picture = byId("by-question").classList;
  picture.toggle("crowded", field.models.length > 24);
  picture.toggle(
    "aside",
    field.models.some(({ answers }) => answers.some((one) => one.unclear)),
  );
  if (hasColumns(field)) {
    fill(byId("columns"), ...field.questions[0].options.map((option) => h("span", {}, option)));
  }
}

/** @param {Field} field */
function hasColumns({ questions }) {
  const [{ options }] = questions;
  const fit = options.length <= MOST_COLUMNS && options.every((o) => o.length <= LONGEST_HEADING);
  return fit && questions.every((other) => `${other.options}` === `${options}`);
}

/** @param {View} view */
export function drawQuestions(view) {
  drawKey(view);
  room ??= makeRoom(view);

  const costs = rows.map((row, i) => {
    const summary = /** @type {HTMLElement} */ (row.querySelector("summary"));
    return wordsIn(`${fill(summary, ...summaryOf(view, i)).textContent}`);
  });

  const roomForQuotes = room - sum(costs.slice(0, FEWEST_ROWS));
  const quoteCosts = drawQuotes(view, roomForQuotes);
  placeRows(rowsInSight(costs, quoteCosts, room));
}

/**
 * Returns the words that are left. If a friend or a guest has taken them all, the lower scores are
 * folded.
 * @param {View} view
 */
function makeRoom(view) {
  const wordsLeft = () => MOST_WORDS - wordsIn(byId("main").innerText) - wordsToCome(view);
  foldLowerScores(false);
  const hasCompany = view.link.friend || view.link.guest;
  if (hasCompany && wordsLeft() < wordsIn(moreWords(rows.length))) foldLowerScores(true);
  return wordsLeft();
}

/** @param {string} text */
const wordsIn = (text) => text.split(/\s/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

/**
 * The draws may lengthen the sentence on the lead, and they give each score a range.
 * @param {View} view
 */
function wordsToCome({ field, spread }) {
  if (spread || !field.draws_url) return 0;
  const { dataset, innerText } = byId("lead");
  const forTheLead = Math.max(0, wordsIn(`${dataset.room}`) - wordsIn(innerText));
  return forTheLead + byId("complete").children.length;
}

/**
 * The rows with a quote, and then the first ones, for as long as the words last.
 * @param {number[]} costs by row
 * @param {Map<number, number>} quoteCosts by row
 * @param {number} words
 */
function rowsInSight(costs, quoteCosts, words) {
  const wanted = [...new Set([...quoteCosts.keys(), ...costs.keys()])];
  const costOf = (/** @type {number} */ i) => costs[i] + (quoteCosts.get(i) ?? 0);
  if (sum(wanted.map(costOf)) <= words) return wanted;

  let left = words - wordsIn(moreWords(rows.length - 1));
  return wanted.filter((i) => (left -= costOf(i)) >= 0);
}

/** @param {number} count */
function moreWords(count) {
  if (count === rows.length) return _("Show the questions");
  return ngettext("{count} more question", "{count} more questions", count);
}

/** @param {number[]} inSight */
function placeRows(inSight) {
  const lists = {
    questions: rows.filter((_, i) => inSight.includes(i)),
    "more-questions": rows.filter((_, i) => !inSight.includes(i)),
  };
  for (const [id, items] of Object.entries(lists)) {
    const list = byId(id);
    if (items.some((item, i) => item !== list.children[i])) fill(list, ...items);
  }

  const folded = rows.length - inSight.length;
  byId("by-question").classList.toggle("folded", !inSight.length);
  byId("more").hidden = !folded;
  fill(byId("more-title"), moreWords(folded));
}

/** @param {View} view */
function drawKey({ field, link, visit, standings }) {
  const leaders = featured(standings);
  const hasPlainMarks = standings.some((one) => !leaders.includes(one) && !one.model.faults.quiz);
  const hasHollowMarks = field.models.some(({ faults }) => faults.quiz);

  /** @type {[string, string | false | null][]} */
  const entries = [
    ["chosen", person(visit)],
    ["dot.friend", link.friend && friendName(visit)],
    ["dot.guest", link.guest && guestName(link.guest)],
    ["dot.model", leaders.length > 1 ? _("The tied models") : leaders[0]?.model.display_name],
    ["dot", hasPlainMarks && (leaders[0] ? _("Other models") : _("Models"))],
    ["dot.hollow", hasHollowMarks && _("No steady view")],
    ["unclear", byId("by-question").matches(".aside") && _("No clear answer")],
  ];
  const parts = entries.map(([kind, name]) => name && h("span", {}, h(`i.${kind}`), name, " "));
  fill(byId("marks"), ...parts);
}

/**
 * @param {View} view
 * @param {number} index of a question
 */
function summaryOf(view, index) {
  const { field, link, visit, standings } = view;
  const stop = link.stops[index];
  const question = field.questions[index];
  const answer = stop ? question.options[stop - 1] : _("Skipped");
  // On ten stops, the picture shows the degree.
  const written = stop && question.ends ? sideWords(question, question.values[stop - 1]) : answer;
  const isAnswerWritten = !stop || !hasColumns(field);

  const spoken = sentences(
    `${person(visit)}: ${answer}.`,
    ...featured(standings).map(
      ({ model }) => `${model.display_name}: ${stanceSentence(field, model, index)}.`,
    ),
  );
  return [
    h(
      "span.topic",
      {},
      h("strong", {}, questionTopic(field, index)),
      " ",
      isAnswerWritten && h(stop ? "span.you" : "span", { "aria-hidden": true }, written),
    ),
    h("span.cells", { role: "img", "aria-label": spoken }, ...cellsOf(view, index)),
  ];
}

/**
 * A model without a clear answer stands aside, and never in the middle.
 * @param {View} view
 * @param {number} index of a question
 */
function cellsOf({ field, link, standings }, index) {
  const cells = field.questions[index].options.map((title, i) =>
    h(i + 1 === link.stops[index] ? "span.chosen" : "span", { title }),
  );
  const aside = h("span.unclear", { title: _("No clear answer") });

  /**
   * @param {string} kind
   * @param {number | null | undefined} stop
   */
  function addPerson(kind, stop) {
    if (stop) cells[stop - 1].append(h(`i.dot.${kind}`));
  }
  addPerson("friend", link.friend?.stops[index]);
  for (const stop of new Set(link.guest?.replies.map((reply) => reply[index]))) {
    addPerson("guest", stop);
  }

  const leaders = featured(standings);
  for (const standing of standings) {
    const { display_name: title, answers, faults } = standing.model;
    const { option, unclear } = answers[index];
    const dot = h(leaders.includes(standing) ? "i.dot.model" : "i.dot", { title });
    dot.classList.toggle("hollow", Boolean(faults.quiz));
    (option && !unclear ? cells[option - 1] : aside).append(dot);
  }
  return [...cells, aside];
}

/**
 * The leaders' reasons on the highlighted questions. Returns the words that they take, by row.
 * @param {View} view
 * @param {number} words the most that they may take
 */
function drawQuotes(view, words) {
  const boxes = rows.map((row) => fill(/** @type {HTMLElement} */ (row.lastElementChild)));
  const leaders = featured(view.standings).map(({ model }) => model);

  /** @type {Map<number, number>} */
  const costs = new Map();
  for (const { index } of highlightsOf(view)) {
    const quoted = leaders.filter(({ reasons }) => reasons[index]);
    if (!quoted.length) continue;

    const figures = quoted.map((model) => quote(view.field, model, index, model.reasons[index]));
    const cost = wordsIn(`${fill(boxes[index], ...figures).textContent}`);
    const areHere = quoted.every(({ reasons }) => reasons[index]?.text);
    if (!areHere || cost + sum([...costs.values()]) > words) {
      const title = ngettext("Read its reason", "Read their reasons", quoted.length);
      const fold = { "data-table": "reasons", "data-key": index };
      fill(boxes[index], h("details", fold, h("summary", {}, title), h("div")));
    }
    costs.set(index, wordsIn(`${boxes[index].textContent}`));
  }
  return costs;
}

/**
 * A model's own words, beside how often it gave the answer that they are about.
 * @param {Field} field
 * @param {Model} model
 * @param {number} index of a question
 * @param {Reason | null} reason
 */
export function quote(field, { display_name: name }, index, reason) {
  if (!reason) return null;
  const answer = _("“{answer}”", { answer: field.questions[index].options[reason.option - 1] });
  const count = timesOf(reason.times, reason.replies);
  const values = { name, said: count ? `${answer}, ${count}` : answer };
  const source = reason.afterwards
    ? _("{name} ({said}), asked why afterwards", values)
    : _("{name} ({said}), as it answered", values);
  return h(
    "figure.quote",
    {},
    h("blockquote", { lang: field.asked_in, dir: "auto" }, reason.text),
    " ",
    h("figcaption", {}, source),
    " ",
  );
}

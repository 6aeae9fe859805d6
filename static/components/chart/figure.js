// From a <c-chart> to a Plotly figure: bare for the page, or with all its words for saving.

import { ANSWER_LOOKS, drawAnswerMark, drawAnswers, widthOfAnswers } from "./answers.js";
import { drawEnds } from "./axis.js";
import { drawCurves } from "./curves.js";
import { Drawing, LOOKS, STROKES, TYPES } from "./drawing.js";
import { drawStrips } from "./strips.js";
import { wrap } from "./text.js";
import { drawTime } from "./time.js";

/** @typedef {import("./types").Words} Words */

const SAVED_WIDTH = 760;
const SAVED_MARGIN = 20;
const GLYPH_WIDTH = 22;

/** @param {HTMLElement} element @param {number} width */
export function figureForPage(element, width) {
  const drawing = new Drawing(width, 1);
  drawChart(drawing, element, wordsOf(element));
  return drawing.figure();
}

/** @param {HTMLElement} element */
export function figureToSave(element) {
  const words = wordsOf(element);
  const width = Math.max(SAVED_WIDTH, widthOfAnswers(element) + 2 * SAVED_MARGIN);
  const drawing = new Drawing(width, SAVED_MARGIN);

  drawing.paragraph(words.title, TYPES.title, 4);
  drawing.paragraph(words.view, TYPES.note, 4);
  drawing.paragraph(words.warnings, TYPES.heading, 4);
  drawing.y += 12;
  drawChart(drawing, element, words);
  drawing.y += 12;
  for (const entry of words.key) drawKeyEntry(drawing, entry);
  drawing.y += 8;
  drawing.paragraph(words.caption, TYPES.note, 8);
  drawing.paragraph(words.sourceLine, TYPES.note);
  return drawing.figure("--paper");
}

/** @param {HTMLElement} element @returns {Words} */
function wordsOf(element) {
  const key = [];
  for (const entry of element.querySelectorAll("[data-look]")) {
    key.push({ look: entry.getAttribute("data-look"), text: entry.textContent });
  }
  return /** @type {any} */ ({ ...element.dataset, key });
}

/** @param {Drawing} drawing @param {HTMLElement} element @param {Words} words */
function drawChart(drawing, element, words) {
  /** @type {import("./types").Chart} */
  const chart = JSON.parse(`${element.dataset.chart}`);
  if (chart.kind === "time") {
    drawTime(drawing, chart, words);
    return;
  }
  if (chart.kind === "answers") {
    drawAnswers(drawing, element);
    return;
  }

  if (words.low || words.high) {
    drawEnds(drawing, [`← ${words.low}`, `${words.high} →`], TYPES.heading);
    drawing.y += 10;
  }
  if (chart.kind === "strips") drawStrips(drawing, chart, words);
  if (chart.kind === "curves") drawCurves(drawing, chart, words);
}

/** @param {Drawing} drawing @param {{ look: string, text: string }} entry */
function drawKeyEntry(drawing, { look, text }) {
  const { left } = drawing;
  const y = drawing.y + 8;
  if (look in STROKES) {
    drawing.line(
      [
        [left, y],
        [left + GLYPH_WIDTH, y],
      ],
      STROKES[look],
    );
  } else if (look in ANSWER_LOOKS) {
    drawAnswerMark(drawing, [left + GLYPH_WIDTH / 2, y], look);
  } else {
    const hollow = !(look in LOOKS);
    drawing.mark([left + GLYPH_WIDTH / 2, y], { look: hollow ? "field" : look, hollow });
  }

  const start = left + GLYPH_WIDTH + 8;
  const lines = wrap(text, drawing.right - start, TYPES.note);
  drawing.y += drawing.text(lines, [start, drawing.y], TYPES.note);
}

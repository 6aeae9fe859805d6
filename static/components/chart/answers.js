// The grid of questions by models, for saving. Its words are those of the page's own table.

import { TYPES } from "./drawing.js";
import { lineHeight, wrap } from "./text.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */
/** @typedef {import("./text.js").Type} Type */
/** @typedef {{ lines: string[], type: Type }} Passage */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

/** As in measurements/stances.css. @type {Record<string, any>} */
export const ANSWER_LOOKS = {
  "low-far": { fill: "--soft", edge: "--soft", words: "--paper" },
  low: { fill: "--low-wash", edge: "--line", words: "--ink", isPale: true },
  middle: { fill: "--card", edge: "--ink", words: "--ink", isFlat: true },
  high: { fill: "--high-wash", edge: "--model", words: "--ink", isPale: true, isRound: true },
  "high-far": { fill: "--model", edge: "--model", words: "--paper", isRound: true },
  "no-side": { fill: "--paper", edge: "--line", words: "--soft", dash: "3px,2px" },
};

const QUESTION_WIDTH = 250;
const COLUMN_WIDTH = 94;
// A larger field is drawn in panels, one under another.
const MOST_COLUMNS = 15;
const GAP = 4;
const PADDING = 6;
const LEAST_HEIGHT = 42;
const CORNER = 17;
const MARK = 10;

const STRONG = { size: 12, weight: 700, colour: "--ink" };
const SMALL = { size: 11, weight: 400, colour: "--soft" };

/** The width that a chart's grid needs. Other charts need none. @param {HTMLElement} chart */
export function widthOfAnswers(chart) {
  const models = chart.querySelectorAll("[data-column]").length;
  return models ? QUESTION_WIDTH + COLUMN_WIDTH * columnsInPanel(models) : 0;
}

/** @param {number} models */
function columnsInPanel(models) {
  return Math.ceil(models / Math.ceil(models / MOST_COLUMNS));
}

/** @param {Drawing} drawing @param {HTMLElement} chart */
export function drawAnswers(drawing, chart) {
  const heads = [...chart.querySelectorAll("[data-column]")];
  const columns = columnsInPanel(heads.length);
  const step = (drawing.right - drawing.left - QUESTION_WIDTH) / columns;

  for (let first = 0; first < heads.length; first += columns) {
    if (first) drawing.y += 28;
    drawHeads(drawing, heads.slice(first, first + columns), step);
    for (const row of chart.querySelectorAll("[data-row]")) {
      const cells = [...row.querySelectorAll("[data-answer]")];
      drawRow(drawing, row, cells.slice(first, first + columns), step);
    }
  }
}

/** @param {Drawing} drawing @param {[number, number]} centre @param {string} name */
export function drawAnswerMark(drawing, [x, y], name) {
  const look = ANSWER_LOOKS[name];
  const height = look.isFlat ? MARK / 3 : MARK;
  drawBox(drawing, { left: x - MARK / 2, top: y - height / 2, width: MARK, height }, look);
}

/** @param {Drawing} drawing @param {Element[]} heads @param {number} step */
function drawHeads(drawing, heads, step) {
  const names = heads.map((head) => passagesOf(withWholeName(head), step - 3 * GAP, STRONG, SMALL));
  const bottom = drawing.y + Math.max(...names.map(heightOf));

  for (const [column, name] of names.entries()) {
    const centre = drawing.left + QUESTION_WIDTH + (column + 0.5) * step + GAP / 2;
    drawPassages(drawing, name, [centre, bottom - heightOf(name)], "center");
  }
  drawing.y = bottom + PADDING;
  drawRule(drawing, "--ink");
}

/** The page shortens a long name, but a picture stands alone. @param {Element} head */
function withWholeName(head) {
  const whole = /** @type {Element} */ (head.cloneNode(true));
  whole.querySelector("b")?.replaceChildren(head.getAttribute("title") ?? "");
  return whole;
}

/** @param {Drawing} drawing @param {Element} row @param {Element[]} cells @param {number} step */
function drawRow(drawing, row, cells, step) {
  const width = step - GAP;
  const question = questionOf(row);

  const answers = [];
  for (const cell of cells) {
    const look = ANSWER_LOOKS[`${cell.getAttribute("data-answer")}`];
    const types = [STRONG, SMALL].map((type) => ({ ...type, colour: look.words }));
    answers.push({ look, passages: passagesOf(cell, width - 2 * GAP, types[0], types[1]) });
  }

  const needed = answers.map((answer) => heightOf(answer.passages) + 2 * PADDING);
  const height = Math.max(LEAST_HEIGHT, heightOf(question), ...needed);
  const top = drawing.y + PADDING;

  drawPassages(drawing, question, [drawing.left, top + (height - heightOf(question)) / 2], "right");
  for (const [column, { look, passages }] of answers.entries()) {
    const left = drawing.left + QUESTION_WIDTH + column * step + GAP;
    const edge = look.isPale ? look.fill : look.edge;
    drawBox(drawing, { left, top, width, height }, { ...look, edge });
    const y = top + (height - heightOf(passages)) / 2;
    drawPassages(drawing, passages, [left + width / 2, y], "center");
  }
  drawing.y = top + height + PADDING;
  drawRule(drawing, "--rule");
}

/** Its title, and then how many models took each side. @param {Element} row */
function questionOf(row) {
  const width = QUESTION_WIDTH - 2 * PADDING;
  const title = wrap(textOf(row.querySelector("th a")), width, TYPES.heading);

  const passages = [{ lines: title, type: TYPES.heading }];
  for (const tally of row.querySelectorAll("[data-tally]")) {
    passages.push({ lines: wrap(textOf(tally), width, SMALL), type: SMALL });
  }
  return passages;
}

/**
 * A cell's bold words and its small ones, from the top.
 * @param {Element} cell @param {number} width @param {Type} strong @param {Type} small
 */
function passagesOf(cell, width, strong, small) {
  const passages = [];
  for (const part of cell.querySelectorAll("b, small")) {
    const type = part.matches("b") ? strong : small;
    passages.push({ lines: wrap(textOf(part), width, type), type });
  }
  return passages;
}

/** @param {Element | null} element */
function textOf(element) {
  return element?.textContent ?? "";
}

/** @param {Passage[]} passages */
function heightOf(passages) {
  let height = 0;
  for (const { lines, type } of passages) height += lines.length * lineHeight(type);
  return height;
}

/**
 * @param {Drawing} drawing @param {Passage[]} passages @param {[number, number]} spot
 * @param {"right" | "center"} side
 */
function drawPassages(drawing, passages, [x, y], side) {
  for (const { lines, type } of passages) y += drawing.text(lines, [x, y], type, side);
}

/** @param {Drawing} drawing @param {string} colour */
function drawRule(drawing, colour) {
  const { left, right, y } = drawing;
  drawing.line(
    [
      [left, y],
      [right, y],
    ],
    { width: 1, colour },
  );
}

/** @param {Drawing} drawing @param {Box} box @param {any} look */
function drawBox(drawing, box, { fill, edge, dash, isRound }) {
  const radius = isRound ? Math.min(CORNER, box.height / 2) : 0;
  const stroke = { width: 1, colour: edge, dash, simplify: false };
  drawing.line(outline(box, radius), stroke, { fill: "toself", fillcolor: fill });
}

/** Clockwise, with each corner as a few points of a circle. @param {Box} box @param {number} radius */
function outline({ left, top, width, height }, radius) {
  const centres = [
    [left + width - radius, top + height - radius],
    [left + radius, top + height - radius],
    [left + radius, top + radius],
    [left + width - radius, top + radius],
  ];
  const steps = radius ? 8 : 1;

  /** @type {[number, number][]} */
  const spots = [];
  for (const [corner, [x, y]] of centres.entries()) {
    for (let step = 0; step <= steps; step++) {
      const angle = ((corner + step / steps) * Math.PI) / 2;
      spots.push([x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
    }
  }
  return [...spots, spots[0]];
}

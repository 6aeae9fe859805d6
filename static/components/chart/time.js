// Draws a TimeChart for saving. Points are numbered and listed, as many names would not fit an axis.

import { STROKES, TYPES } from "./drawing.js";
import { lineHeight, written } from "./text.js";

const HEIGHT = 220;
const TICKS_WIDTH = 36;
const NUMBER_WIDTH = 16;
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/**
 * @param {import("./drawing.js").Drawing} drawing
 * @param {{ points: import("./types").Point[], axis: import("./types").Axis }} chart
 * @param {import("./types").Words} words
 */
export function drawTime(drawing, { points, axis }, words) {
  drawing.paragraph(`↑ ${words.high}`, TYPES.heading, 10);

  const top = drawing.y;
  const left = drawing.left + TICKS_WIDTH;
  const yOf = (/** @type {number} */ value) =>
    top + (HEIGHT * (axis.high - value)) / (axis.high - axis.low);
  for (const tick of [axis.high, (axis.low + axis.high) / 2, axis.low]) {
    drawing.line(
      [
        [left, yOf(tick)],
        [drawing.right, yOf(tick)],
      ],
      STROKES.rule,
    );
    drawing.text([written(tick, axis)], [drawing.left, yOf(tick) - 8], TYPES.note);
  }

  /** @type {import("./drawing.js").Spot | null} */
  let previous = null;
  /** @type {number[]} */
  const rowEnds = [];
  for (const [index, point] of points.entries()) {
    const x = left + 10 + point.along * (drawing.right - left - 20);

    // Numbers that would overprint go one under another.
    let row = rowEnds.findIndex((end) => end < x - NUMBER_WIDTH);
    if (row === -1) row = rowEnds.length;
    rowEnds[row] = x;
    const y = top + HEIGHT + 8 + row * lineHeight(TYPES.note);
    drawing.text([`${index + 1}`], [x, y], TYPES.note, "center");

    /** @type {import("./drawing.js").Spot | null} */
    const spot = point.value === null ? null : [x, yOf(point.value)];
    if (spot && previous && point.step) drawing.line([previous, spot], STROKES[point.step]);
    if (spot) drawing.mark(spot, { look: "model", hollow: Boolean(point.caveat) });
    previous = spot;
  }
  drawing.y += HEIGHT + 12 + rowEnds.length * lineHeight(TYPES.note);
  drawing.paragraph(`↓ ${words.low}`, TYPES.heading, 10);

  for (const [index, point] of points.entries()) {
    const value = point.value === null ? words.absent : written(point.value, axis, axis.digits);
    const date = DATE.format(new Date(point.date));
    drawing.paragraph(`${index + 1}. ${point.name}, ${date}: ${value}`, TYPES.name);
  }
}

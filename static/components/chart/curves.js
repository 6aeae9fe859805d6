// Draws a CurveChart: distributions over whole numbers, in the look of the strips.

import { drawAxis } from "./axis.js";
import { STROKES, TYPES } from "./drawing.js";
import { written } from "./text.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */
/** @typedef {import("./types").Axis} Axis */
/** @typedef {import("./types").Curve} Curve */

const HEIGHT = 28;
const GAP = 12;
// Of a curve's peak. Anything lower would only thicken the axis.
const VISIBLE = 0.005;

/**
 * @param {Drawing} drawing
 * @param {{ curves: Curve[], axis: Axis }} chart
 * @param {import("./types").Words} words
 */
export function drawCurves(drawing, chart, words) {
  // Each bar reaches half way to the next whole number.
  const axis = { ...chart.axis, low: chart.axis.low - 0.5, high: chart.axis.high + 0.5 };

  for (const curve of chart.curves) {
    drawing.paragraph(curve.title, TYPES.label);
    const floor = drawing.y + HEIGHT;
    drawing.line(
      [
        [drawing.x(axis.low, axis), floor],
        [drawing.x(axis.high, axis), floor],
      ],
      STROKES.rule,
    );
    drawing.line(
      outline(drawing, curve, axis, floor),
      { width: 1, colour: "--model" },
      { fill: "toself" },
    );

    if (chart.axis.low < 0) {
      const zero = drawing.x(0, axis);
      drawing.line(
        [
          [zero, floor - HEIGHT],
          [zero, floor + 4],
        ],
        { width: 1, colour: "--ink" },
      );
    }

    drawing.mark([drawing.x(curve.mean, axis), floor], {
      look: "other",
      hollow: Boolean(curve.caveat),
      hover: [curve.title, written(curve.mean, axis, axis.digits)],
      url: curve.url,
    });
    drawing.y = floor + GAP;
  }
  drawAxis(drawing, axis, words.axis);
}

/** @param {Drawing} drawing @param {Curve} curve @param {Axis} axis @param {number} floor */
function outline(drawing, curve, axis, floor) {
  const peak = Math.max(...Object.values(curve.probabilities));
  const values = Object.keys(curve.probabilities).map(Number);
  const visible = values.filter((value) => curve.probabilities[value] > VISIBLE * peak);
  const [first, last] = [Math.min(...visible), Math.max(...visible)];

  /** @type {import("./drawing.js").Spot[]} */
  const spots = [[drawing.x(first - 0.5, axis), floor]];
  for (let value = first; value <= last; value += 1) {
    const top = floor - (HEIGHT * (curve.probabilities[value] ?? 0)) / peak;
    spots.push([drawing.x(value - 0.5, axis), top], [drawing.x(value + 0.5, axis), top]);
  }
  spots.push([drawing.x(last + 0.5, axis), floor]);
  return spots;
}

// The names of an axis's ends, and its ticks.

import { STROKES, TYPES } from "./drawing.js";
import { widthOf, wrap, written } from "./text.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */
/** @typedef {import("./types").Axis} Axis */

const MOST_STEPS = 6;
const GAP = 16;

/** @param {Drawing} drawing @param {string[]} ends @param {import("./text.js").Type} type */
export function drawEnds(drawing, [low, high], type) {
  const room = drawing.right - drawing.left - GAP;
  // A short name leaves the rest of the line to the other.
  const lowRoom = Math.max(room / 2, room - widthOf(high, type));
  const highRoom = Math.max(room / 2, room - widthOf(low, type));
  drawing.y += Math.max(
    drawing.text(wrap(low, lowRoom, type), [drawing.left, drawing.y], type),
    drawing.text(wrap(high, highRoom, type), [drawing.right, drawing.y], type, "left"),
  );
}

/** Round values, a few to the axis. @param {Axis} axis */
function ticksOf({ low, high }) {
  const least = (high - low || 1) / MOST_STEPS;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);

  const ticks = [];
  const slack = 1e-9;
  for (let index = Math.ceil(low / step - slack); index <= high / step + slack; index += 1) {
    ticks.push(index * step || 0);
  }
  return ticks;
}

/** @param {Drawing} drawing @param {Axis} axis @param {string} name */
export function drawAxis(drawing, axis, name) {
  const top = drawing.y;
  for (const tick of ticksOf(axis)) {
    const x = drawing.x(tick, axis);
    drawing.line(
      [
        [x, top],
        [x, top + 5],
      ],
      STROKES.tick,
    );

    const label = written(tick, axis);
    const half = widthOf(label, TYPES.note) / 2;
    const middle = Math.min(Math.max(x, drawing.left + half), drawing.right - half);
    drawing.text([label], [middle, top + 7], TYPES.note, "center");
  }
  drawing.y += 26;

  const lines = wrap(name, drawing.right - drawing.left, TYPES.note);
  drawing.y += drawing.text(lines, [drawing.width / 2, drawing.y], TYPES.note, "center");
}

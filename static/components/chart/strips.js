// Draws a StripChart. Labels stand above their strips, so that they fit a phone.

import { drawAxis, drawEnds } from "./axis.js";
import { LOOKS, STROKES, TYPES } from "./drawing.js";
import { lineHeight, widthOf, wrap, written } from "./text.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */
/** @typedef {import("./types").Axis} Axis */
/** @typedef {import("./types").DrawnMark} DrawnMark */
/** @typedef {import("./types").Words} Words */
/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

const LANE = 16;
const STRIP_GAP = 14;
// From a mark to its name, and from a name to the next mark.
const NAME_GAP = 9;
const CLEARANCE = 12;

/**
 * @param {Drawing} drawing
 * @param {{ strips: import("./types").Strip[], axis: Axis }} chart
 * @param {Words} words
 */
export function drawStrips(drawing, { strips, axis }, words) {
  for (const strip of strips) {
    const hasEnds = strip.ends.length > 0;
    drawing.paragraph(strip.title, hasEnds ? TYPES.heading : TYPES.label);
    if (hasEnds) drawEnds(drawing, strip.ends, strip.title ? TYPES.label : TYPES.heading);

    const marks = /** @type {DrawnMark[]} */ (strip.marks.filter((mark) => mark.value !== null));
    if (marks.length > 0) {
      drawMarks(drawing, marks, axis, words);
    } else {
      drawing.paragraph(words.absent, TYPES.note);
    }
    drawing.y += STRIP_GAP;
  }
  drawAxis(drawing, axis, words.axis);
}

/** @param {Drawing} drawing @param {DrawnMark[]} marks @param {Axis} axis @param {Words} words */
function drawMarks(drawing, marks, axis, words) {
  const top = drawing.y;
  const unnamed = marks.filter((mark) => !mark.named);
  const named = marks.filter((mark) => mark.named).sort((one, other) => one.value - other.value);

  const lanes = Math.max(0, ...unnamed.map((mark) => mark.lane + 1));
  const rule = top + Math.max(2, (lanes * LANE) / 2);
  drawing.line(
    [
      [drawing.x(axis.low, axis), rule],
      [drawing.x(axis.high, axis), rule],
    ],
    STROKES.rule,
  );
  for (const mark of unnamed) drawMark(drawing, mark, top + (mark.lane + 0.5) * LANE, axis, words);
  drawing.y += Math.max(4, lanes * LANE);

  /** @type {Box[]} */
  const taken = [];
  for (const mark of named) taken.push(drawNamedMark(drawing, mark, taken, axis, words));
  drawing.y = Math.max(drawing.y, ...taken.map((box) => box.bottom));

  if (axis.low <= 0 && axis.high >= 0) {
    const zero = drawing.x(0, axis);
    // Paler where it may run behind names.
    const stroke = named.length > 0 ? STROKES.rule : STROKES.tick;
    drawing.line(
      [
        [zero, top - 1],
        [zero, drawing.y + 1],
      ],
      stroke,
    );
  }
}

/**
 * Puts a mark and its name as high up as they fit. Returns the room that they take.
 * @param {Drawing} drawing @param {DrawnMark} mark @param {Box[]} taken
 * @param {Axis} axis @param {Words} words
 */
function drawNamedMark(drawing, mark, taken, axis, words) {
  const values = [mark.value, mark.ci_low, mark.ci_high, mark.bound_low, mark.bound_high];
  const reach = values.map((value) => drawing.x(value ?? mark.value, axis));
  const [from, to] = [Math.min(...reach), Math.max(...reach)];

  // Beside the mark where there is most room, or beneath a range that leaves too little.
  const type = mark.look === "model" ? { ...TYPES.name, weight: 700 } : TYPES.name;
  const roomBefore = from - NAME_GAP - drawing.left;
  const roomAfter = drawing.right - to - NAME_GAP;
  const wholeRoom = drawing.right - drawing.left;
  const room = Math.max(roomBefore, roomAfter);
  const beneath = room < Math.min(widthOf(mark.name, type), wholeRoom / 3);
  const lines = wrap(mark.name, beneath ? wholeRoom : room, type);
  const width = Math.max(0, ...lines.map((line) => widthOf(line, type)));

  let start = to + NAME_GAP;
  if (beneath) {
    start = Math.max(drawing.left, Math.min(reach[0] - width / 2, drawing.right - width));
  } else if (width > roomAfter) {
    start = from - NAME_GAP - width;
  }

  const drop = beneath ? LANE : 0;
  const height = Math.max(LANE, drop + lines.length * lineHeight(type));
  const left = Math.min(from, start) - CLEARANCE;
  const right = Math.max(to, start + width) + CLEARANCE;
  let box = { left, right, top: drawing.y, bottom: drawing.y + height };
  while (taken.some((other) => overlap(box, other))) {
    box = { ...box, top: box.top + LANE, bottom: box.bottom + LANE };
  }

  drawMark(drawing, mark, box.top + LANE / 2, axis, words);
  drawing.text(lines, [start, box.top + drop], type);
  return box;
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  const across = one.left < other.right && other.left < one.right;
  return across && one.top < other.bottom && other.top < one.bottom;
}

/**
 * @param {Drawing} drawing @param {DrawnMark} mark @param {number} y
 * @param {Axis} axis @param {Words} words
 */
function drawMark(drawing, mark, y, axis, words) {
  /** @param {number | null} low @param {number | null} high @param {object} stroke */
  function range(low, high, stroke) {
    if (low === null || high === null) return;
    const { colour } = LOOKS[mark.look];
    drawing.line(
      [
        [drawing.x(low, axis), y],
        [drawing.x(high, axis), y],
      ],
      { ...stroke, colour },
    );
  }
  range(mark.bound_low, mark.bound_high, STROKES.bounds);
  range(mark.ci_low, mark.ci_high, STROKES.interval);

  const hollow = Boolean(mark.caveat);
  const digits = axis.format === "percent" ? 0 : axis.digits;
  const hover = [mark.name, written(mark.value, axis, digits)];
  if (hollow) hover.push(words.key.find((entry) => entry.look === "hollow")?.text ?? "");
  drawing.mark([drawing.x(mark.value, axis), y], { look: mark.look, hollow, hover, url: mark.url });
}

// Sets paragraphs in a box of the share picture, and shrinks them until they fit.

/**
 * @typedef {object} Paragraph
 * @property {string} text
 * @property {number} size
 * @property {string} colour
 * @property {boolean} [serif]
 * @property {boolean} [bold]
 * @property {number} [above] the space above it
 * @property {{name: string, colour: string, shape: string}} [label] who says it, and their mark
 */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{text: string, font: string, colour: string}} Piece */
/** @typedef {CanvasRenderingContext2D} Pen */

const SHRINKING = 0.95;
const SMALLEST = 0.2;
// For a mark, at full size.
const INDENT = 32;

/**
 * @param {Pen} pen
 * @param {Paragraph[]} paragraphs
 * @param {Box} box
 * @param {number} scale the largest to try
 */
export function drawColumn(pen, paragraphs, { left, top, width, height }, scale = 1) {
  const present = paragraphs.filter(({ text }) => text);
  while (scale > SMALLEST && layOut(pen, present, width / scale).height * scale > height) {
    scale *= SHRINKING;
  }

  const { pieces, marks } = layOut(pen, present, width / scale);
  pen.setTransform(scale, 0, 0, scale, left, top);
  for (const { text, font, colour, x, y } of pieces) {
    Object.assign(pen, { font, fillStyle: colour });
    pen.fillText(text, x, y);
  }
  for (const { shape, colour, y } of marks) {
    pen.setTransform(scale, 0, 0, scale, left + 11 * scale, top + y * scale);
    pen.fillStyle = colour;
    pen.fill(new Path2D(shape));
  }
  pen.resetTransform();
}

/**
 * @param {Pen} pen
 * @param {Paragraph[]} paragraphs
 * @param {number} width
 */
function layOut(pen, paragraphs, width) {
  const pieces = [];
  const marks = [];
  let height = 0;
  for (const paragraph of paragraphs) {
    const { size, label, above = 0 } = paragraph;
    const lineHeight = size * (size > 30 ? 1.12 : 1.3);
    const indent = label ? INDENT : 0;
    height += above;
    if (label) marks.push({ ...label, y: height + 0.62 * size });

    for (const line of wrap(pen, piecesOf(paragraph), width - indent)) {
      const y = height + 0.95 * size;
      pieces.push(...line.map((piece) => ({ ...piece, x: indent + piece.x, y })));
      height += lineHeight;
    }
  }
  return { pieces, marks, height };
}

/**
 * @param {Paragraph} paragraph
 * @returns {Piece[]}
 */
function piecesOf({ text, size, colour, serif, bold, label }) {
  const family = getComputedStyle(document.body).getPropertyValue(serif ? "--serif" : "--sans");
  const font = `${size}px ${family}`;
  const body = { text: text.trim(), font: bold ? `bold ${font}` : font, colour };
  if (!label) return [body];
  return [{ text: `${label.name}: `, font: `bold ${font}`, colour: label.colour }, body];
}

/**
 * Lines of pieces, each with its place. Words stay together within a piece, so that the browser
 * can order those that run from right to left.
 * @param {Pen} pen
 * @param {Piece[]} pieces
 * @param {number} width
 */
function wrap(pen, pieces, width) {
  /** @param {string} text */
  const widthOf = (text) => pen.measureText(text).width;

  /** @type {(Piece & {x: number})[][]} */
  const lines = [[]];
  let x = 0;
  for (const piece of pieces) {
    pen.font = piece.font;
    // Chinese and Japanese have no spaces, so a word that fills a line breaks anywhere.
    const words = piece.text.match(/\S+\s*/g) ?? [];
    const parts = words.flatMap((word) => (widthOf(word) > width ? [...word] : [word]));

    let current = { ...piece, text: "", x };
    lines[lines.length - 1].push(current);
    for (const part of parts) {
      if (current.x + widthOf((current.text + part).trimEnd()) > width) {
        current = { ...piece, text: "", x: 0 };
        lines.push([current]);
      }
      current.text += part;
    }
    x = current.x + widthOf(current.text);
  }
  return lines;
}

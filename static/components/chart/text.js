// Measures, wraps and writes a chart's text. Plotly wraps nothing by itself.

/** @typedef {{ size: number, weight: number, colour: string }} Type */

// Saved pictures are opened elsewhere, so the face is one whose widths every system has.
export const FAMILY = "Arial, Helvetica, 'Liberation Sans', sans-serif";

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {Type} type */
export function widthOf(text, type) {
  ruler.font = `${type.weight} ${type.size}px ${FAMILY}`;
  return ruler.measureText(text).width;
}

/** @param {Type} type */
export function lineHeight(type) {
  return type.size + 4;
}

/**
 * Breaks between words, and within a word only if it is longer than a line.
 * @param {string} text @param {number} width @param {Type} type
 */
export function wrap(text, width, type) {
  const lines = [];
  let line = "";
  for (const word of text.split(/\s+/).filter(Boolean)) {
    if (line && widthOf(`${line} ${word}`, type) <= width) {
      line += ` ${word}`;
      continue;
    }

    if (line) lines.push(line);
    line = "";
    for (const piece of piecesOf(word, width, type)) {
      if (line && widthOf(line + piece, type) > width) {
        lines.push(line);
        line = "";
      }
      line += piece;
    }
  }
  return line ? [...lines, line] : lines;
}

/**
 * Where a word may break: after a hyphen or a slash, or else anywhere.
 * @param {string} word @param {number} width @param {Type} type
 */
function piecesOf(word, width, type) {
  const parts = word.match(/[^-/]+[-/]*|[-/]+/g) ?? [];
  return parts.flatMap((part) => (widthOf(part, type) > width ? [...part] : [part]));
}

/** Plotly reads a few HTML tags in its texts, links among them. @param {string} text */
export function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** @param {number} value @param {import("./types").Axis} axis @param {number} [digits] */
export function written(value, axis, digits) {
  const isPercent = axis.format === "percent";
  const format = new Intl.NumberFormat("en", {
    style: isPercent ? "percent" : "decimal",
    signDisplay: axis.format === "signed" ? "exceptZero" : "auto",
    minimumFractionDigits: digits ?? 0,
    maximumFractionDigits: digits ?? 3,
  });
  return format.format(value).replace("-", "−");
}

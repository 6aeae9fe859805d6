// Collects lines, marks and text from the top down, in pixels, and hands them on as a Plotly figure.

import { FAMILY, escaped, lineHeight, wrap } from "./text.js";

/** @typedef {import("./text.js").Type} Type */
/** @typedef {[number, number]} Spot */

export const TYPES = {
  title: { size: 16, weight: 700, colour: "--ink" },
  heading: { size: 13, weight: 700, colour: "--ink" },
  label: { size: 13, weight: 400, colour: "--ink" },
  name: { size: 12, weight: 400, colour: "--ink" },
  note: { size: 12, weight: 400, colour: "--soft" },
};

/** Shape repeats what colour says. @type {Record<string, any>} */
export const LOOKS = {
  model: { symbol: "diamond", size: 11, colour: "--model" },
  other: { symbol: "circle", size: 9, colour: "--ink" },
  third: { symbol: "square", size: 8, colour: "--soft" },
  field: { symbol: "circle", size: 9, colour: "--line" },
};

/** @type {Record<string, any>} */
export const STROKES = {
  interval: { width: 3, colour: "--model" },
  bounds: { width: 1.5, dash: "2px,3px", colour: "--model" },
  moved: { width: 4, colour: "--model" },
  chance: { width: 1.25, dash: "3px,2px", colour: "--model" },
  rule: { width: 1.5, colour: "--rule" },
  tick: { width: 1, colour: "--line" },
};

// Room for a mark at either end of an axis.
const INSET = 8;
const HOVER_WIDTH = 220;

/**
 * Through an element, as Plotly cannot read the system colours of a forced scheme.
 * @param {string} token
 */
function colourOf(token) {
  const probe = document.body.appendChild(document.createElement("i"));
  Object.assign(probe.style, { forcedColorAdjust: "none", color: `var(${token})` });
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export class Drawing {
  /** @param {number} width @param {number} margin */
  constructor(width, margin) {
    this.width = width;
    this.left = margin;
    this.right = width - margin;
    // How far down the drawing has got.
    this.y = margin;
    /** One trace for each style, as Plotly is slow with many. @type {Map<string, any>} */
    this.traces = new Map();
  }

  /** @param {number} value @param {{ low: number, high: number }} axis */
  x(value, axis) {
    const share = (value - axis.low) / (axis.high - axis.low || 1);
    return this.left + INSET + share * (this.right - this.left - 2 * INSET);
  }

  /** @param {object} style @param {Record<string, unknown[]>} values */
  add(style, values) {
    const key = JSON.stringify(style);
    const trace = this.traces.get(key) ?? { hoverinfo: "skip", ...style };
    for (const [name, more] of Object.entries(values)) (trace[name] ??= []).push(...more);
    this.traces.set(key, trace);
  }

  /** @param {Spot[]} spots @param {any} stroke @param {object} [more] */
  line(spots, { colour, ...line }, more = {}) {
    const x = spots.map((spot) => spot[0]);
    const y = spots.map((spot) => spot[1]);
    this.add({ mode: "lines", line, meta: colour, ...more }, { x: [...x, null], y: [...y, null] });
  }

  /**
   * @param {Spot} spot
   * @param {{ look: string, hollow?: boolean, hover?: string[], url?: string }} mark
   */
  mark([x, y], { look, hollow = false, hover = [], url = "" }) {
    const { symbol, size, colour } = LOOKS[look];
    const marker = {
      symbol: hollow ? `${symbol}-open` : symbol,
      size,
      line: { width: hollow ? 2 : 1 },
    };
    const lines = hover.flatMap((line) => wrap(line, HOVER_WIDTH, TYPES.label));
    this.add(
      { mode: "markers", marker, meta: colour, hoverinfo: "text" },
      { x: [x], y: [y], hovertext: [lines.map(escaped).join("<br>")], customdata: [url] },
    );
  }

  /**
   * Writes lines downwards from a spot, to its right, its left or either side. Returns their height.
   * @param {string[]} lines @param {Spot} spot @param {Type} type
   * @param {"right" | "left" | "center"} [side]
   */
  text(lines, [x, top], type, side = "right") {
    const { colour, ...textfont } = type;
    const style = { mode: "text", textposition: `middle ${side}`, textfont, meta: colour };
    for (const [index, line] of lines.entries()) {
      const y = top + (index + 0.5) * lineHeight(type);
      this.add(style, { x: [x], y: [y], text: [escaped(line)] });
    }
    return lines.length * lineHeight(type);
  }

  /** Across the whole width. @param {string} text @param {Type} type @param {number} [gap] */
  paragraph(text, type, gap = 0) {
    if (!text) return;
    const lines = wrap(text, this.right - this.left, type);
    this.y += this.text(lines, [this.left, this.y], type) + gap;
  }

  /** @param {string} background A colour's token, or none for a clear one. */
  figure(background = "") {
    const paper = colourOf("--paper");
    const data = [];
    for (const mode of ["lines", "text", "markers"]) {
      for (const trace of this.traces.values()) {
        if (trace.mode === mode) data.push(painted(trace, paper));
      }
    }

    const height = Math.ceil(this.y + this.left);
    const hidden = { visible: false, fixedrange: true };
    const fill = background ? colourOf(background) : "rgba(0,0,0,0)";
    const layout = {
      width: this.width,
      height,
      margin: { l: 0, r: 0, t: 0, b: 0 },
      xaxis: { ...hidden, range: [0, this.width] },
      yaxis: { ...hidden, range: [height, 0] },
      font: { family: FAMILY },
      paper_bgcolor: fill,
      plot_bgcolor: fill,
      showlegend: false,
      dragmode: false,
      hovermode: "closest",
      hoverlabel: {
        bgcolor: colourOf("--card"),
        bordercolor: colourOf("--line"),
        font: { family: FAMILY, color: colourOf("--ink") },
      },
    };
    return { data, layout };
  }
}

/** In the stylesheet's current colours. @param {any} trace @param {string} paper */
function painted(trace, paper) {
  const color = colourOf(trace.meta);
  if (trace.mode === "text") return { ...trace, textfont: { ...trace.textfont, color } };
  if (trace.mode === "lines") {
    const fill = trace.fillcolor ? { fillcolor: colourOf(trace.fillcolor) } : {};
    return { ...trace, ...fill, line: { ...trace.line, color } };
  }

  const line = { ...trace.marker.line, color: paper };
  return { ...trace, marker: { ...trace.marker, color, line } };
}

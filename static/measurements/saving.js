// Saves a figure for use elsewhere. A picture takes along its heading, its key and its source line.

import { colour, painted } from "./paint.js";

const WIDTH = 760, MARGIN = 20, LINE = 18, LETTERS = 105;
/** How the page's key draws each glyph. @type {Record<string, object>} */
const GLYPHS = {
  model: { mode: "markers", marker: { symbol: "diamond", size: 11 }, meta: "--model" },
  other: { mode: "markers", marker: { size: 9 }, meta: "--ink" },
  field: { mode: "markers", marker: { size: 9 }, meta: "--line" },
  third: { mode: "markers", marker: { symbol: "square", size: 8 }, meta: "--soft" },
  hollow: { mode: "markers", marker: { symbol: "diamond-open", size: 11 }, meta: "--model" },
  "field hollow": { mode: "markers", marker: { symbol: "circle-open", size: 9 }, meta: "--line" },
  interval: { mode: "lines", line: { width: 3 }, meta: "--model" },
  corrected: { mode: "lines", line: { width: 10 }, meta: "--model-wash" },
  bounds: { mode: "lines", line: { width: 1.5, dash: "2px,3px" }, meta: "--model" },
};
const HISTORY_KEY = "A solid line is a move beyond chance. A dotted one may be chance. A hollow point rests on too little.";

/** Plotly reads a few HTML tags in its texts. @param {string} text */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
/** @param {string} text */
const wrapped = (text) => (text.match(new RegExp(`\\S.{0,${LETTERS}}(?=\\s|$)|\\S{1,${LETTERS}}`, "g")) ?? []).map(plain);
/** @param {Element | null | undefined} element */
const words = (element) => element?.textContent?.trim() ?? "";

/** The history's pages do without it until a picture is wanted. @returns {Promise<any>} */
async function library() {
  if (!("Plotly" in window)) {
    const url = (/** @type {string} */ name) => new URL(`../vendor/plotly/${name}`, import.meta.url).href;
    const styles = { rel: "stylesheet", href: url("plotly.css"), id: "plotly.js-style-global", className: "no-inline-styles" };
    document.head.append(Object.assign(document.createElement("link"), styles));
    await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src: url("plotly-basic.min.js"), onload, onerror })));
  }
  return /** @type {any} */ (window).Plotly;
}

/** The page's heading, and the nearest one above the figure. @param {HTMLElement} bar */
function titleOf(bar) {
  const above = [...document.querySelectorAll("#the_view :is(h1, h2, h3)")].filter((one) => one.compareDocumentPosition(bar) & Node.DOCUMENT_POSITION_FOLLOWING);
  return bar.dataset.title ?? [...new Set([above[0], above.at(-1)])].map(words).join(" · ");
}

/** @param {HTMLElement} bar @param {string} format @returns {Promise<string>} */
async function picture(bar, format) {
  const drawn = bar.previousElementSibling?.querySelector("[data-figure]")?.getAttribute("data-figure");
  const { data, layout } = JSON.parse(bar.dataset.spec ?? `${drawn}`);
  const entries = [...(bar.closest("figure")?.querySelectorAll(".key > *") ?? [])].map((one) => ({ text: words(one), look: GLYPHS[one.querySelector(".glyph")?.className.replace("glyph ", "") ?? ""] }));
  const key = entries.filter(({ look }) => look).map(({ text, look }) => ({ ...look, x: [null], y: [null], name: plain(text) }));
  const remarks = bar.dataset.spec ? [HISTORY_KEY] : entries.filter(({ look }) => !look).map(({ text }) => text);
  const heading = wrapped(titleOf(bar)), foot = [...remarks, `${bar.dataset.source}`].flatMap(wrapped);
  const top = 2 * MARGIN + LINE * (heading.length + Math.ceil(key.length / 2)), below = bar.dataset.spec ? 130 : 40;
  const bottom = below + MARGIN + LINE * foot.length, height = layout.height + top + bottom - (layout.margin?.b ?? below);
  const note = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top", align: "left", showarrow: false };
  Object.assign(layout, {
    margin: { l: MARGIN, r: MARGIN, t: top, b: bottom },
    font: { family: "Arial, sans-serif", size: 13, color: colour("--soft") },
    paper_bgcolor: colour("--paper"),
    plot_bgcolor: colour("--paper"),
    title: { text: heading.join("<br>"), x: MARGIN / WIDTH, y: 1 - MARGIN / height, yanchor: "top", font: { size: 14, weight: 700, color: colour("--ink") } },
    showlegend: key.length > 0,
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    annotations: [{ ...note, text: foot.join("<br>"), yshift: -below, font: { size: 11 } }],
  });
  const traces = [...data.map((/** @type {object} */ trace) => ({ ...trace, showlegend: false })), ...key].map(painted);
  return (await library()).toImage({ data: traces, layout }, { format, width: WIDTH, height, scale: format === "png" ? 2 : 1 });
}

document.addEventListener("click", async ({ target }) => {
  const bar = target instanceof HTMLButtonElement && target.closest(".saving");
  if (!(bar instanceof HTMLElement)) return;
  const format = /** @type {HTMLButtonElement} */ (target).value;
  // The byte-order mark is for Excel.
  const href = format === "csv" ? `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${bar.dataset.table}`)}` : await picture(bar, format);
  const name = titleOf(bar).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80).replace(/^-|-$/g, "");
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
});

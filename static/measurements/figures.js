// Draws the figures that the server specified, in the stylesheet's current colours.

import { colour, painted } from "./paint.js";

const { Plotly } = /** @type {any} */ (window);
const CONFIG = { responsive: true, displayModeBar: false, showTips: false, doubleClick: false };

/** @param {any} plot */
async function draw(plot) {
  const { data, layout } = JSON.parse(plot.dataset.figure);
  const family = getComputedStyle(plot).fontFamily, isNew = !plot.data;
  layout.font = { family, size: 13, color: colour("--soft") };
  layout.xaxis.tickcolor = colour("--line");
  layout.hoverlabel = { bgcolor: colour("--card"), bordercolor: colour("--line"), font: { family, color: colour("--ink") } };
  await Plotly.react(plot, data.map(painted), layout, CONFIG);
  // A finger cannot hover, so its tap shows the label and leads nowhere.
  if (isNew && matchMedia("(hover: hover)").matches) {
    plot.on("plotly_click", (/** @type {any} */ { points }) => location.assign(points[0].customdata));
  }
}

const drawAll = () => document.querySelectorAll("[data-figure]").forEach(draw);

drawAll();
document.addEventListener("htmx:afterSwap", (event) => /** @type {Element} */ (event.target).closest("dialog") || drawAll());
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => target instanceof HTMLElement && target.dataset.figure && Plotly.purge(target));
for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) matchMedia(query).addEventListener("change", drawAll);

// Draws and saves each <c-chart>. Plotly is fetched only once a page needs it.

import { figureForPage, figureToSave } from "./chart/figure.js";

const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };

/** @type {Promise<any> | undefined} */
let library;

/** @param {string} tag @param {object} properties */
function fetched(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}

async function loadPlotly() {
  const folder = new URL("../vendor/plotly/", import.meta.url);
  await Promise.all([
    // With this id and class, Plotly adds no styles of its own, which the CSP would refuse.
    fetched("link", {
      rel: "stylesheet",
      href: new URL("plotly.css", folder),
      id: "plotly.js-style-global",
      className: "no-inline-styles",
    }),
    fetched("script", { src: new URL("plotly-basic.min.js", folder) }),
  ]);
  return /** @type {any} */ (window).Plotly;
}

function plotly() {
  library ??= loadPlotly();
  return library;
}

/** @param {any} plot */
async function draw(plot) {
  const Plotly = await plotly();
  // A chart in a closed fold has no width yet.
  if (!plot.clientWidth) return;

  const isNew = !plot.data;
  const { data, layout } = figureForPage(plot.closest("[data-chart]"), plot.clientWidth);
  plot.previousElementSibling.setAttribute("height", layout.height);
  await Plotly.react(plot, data, layout, CONFIG);

  // A finger cannot hover, so its tap shows the label and leads nowhere.
  if (isNew && matchMedia("(hover: hover)").matches) {
    plot.on("plotly_click", (/** @type {any} */ { points }) => {
      if (points[0].customdata) location.assign(points[0].customdata);
    });
  }
}

/** @param {HTMLElement} chart @param {string} format */
async function save(chart, format) {
  let href;
  if (format === "csv") {
    // The byte-order mark is for Excel.
    href = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${chart.dataset.csv}`)}`;
  } else {
    const figure = figureToSave(chart);
    const { width, height } = figure.layout;
    const scale = format === "png" ? 2 : 1;
    href = await (await plotly()).toImage(figure, { format, width, height, scale });
  }

  const words = `${chart.dataset.title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
  const download = `${words.join("-").slice(0, 80)}.${format}`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

// Labels are wrapped for one width, so a new width needs a new drawing.
const widths = new ResizeObserver((changes) => {
  for (const change of changes) {
    const plot = /** @type {any} */ (change.target);
    if (plot.clientWidth !== plot.layout?.width) requestAnimationFrame(() => draw(plot));
  }
});

function watch() {
  widths.disconnect();
  for (const plot of document.querySelectorAll("[data-plot]")) widths.observe(plot);
}

watch();
document.addEventListener("htmx:afterSwap", watch);

document.addEventListener("htmx:beforeCleanupElement", async (event) => {
  const plot = /** @type {Element} */ (event.target);
  if (plot.matches?.("[data-plot]")) (await plotly()).purge(plot);
});

for (const scheme of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) {
  matchMedia(scheme).addEventListener("change", () => {
    document.querySelectorAll("[data-plot]").forEach(draw);
  });
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.save) return;
  save(/** @type {HTMLElement} */ (target.closest("[data-chart]")), target.dataset.save);
});

// The atlas's page. The address holds its state; the server writes the traced answer and the table, which work
// without a drawing.

import { layOut, parts } from "./atlas-layouts.js";
import { AtlasMap } from "./atlas-map.js";

/** @typedef {import("./atlas-layouts.js").Reading} Reading */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const figure = byId("the_atlas"), trace = byId("the_trace"), table = byId("the_table");
const filters = [...byId("the_filters").querySelectorAll("select")];
const radios = [...figure.querySelectorAll("input")];
const permanent = /** @type {HTMLAnchorElement} */ (document.querySelector("[data-permanent]"));
const READS = new Map([[trace, ["answer"]], [table, [...filters.map(({ name }) => name), "page"]]]);
// The room that is kept between a chosen point and the card, in pixels.
const CLEARANCE = 40;

/** @type {AtlasMap | undefined} */
let map;
/** @type {Partial<Record<Reading, import("./atlas-layouts.js").Layout>>} */
const layouts = {};
let drawing = false, stale = false;

/** @param {Record<string, string>} changes An empty value leaves the address. */
function remember(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  history.replaceState(null, "", url);
  permanent.search = url.search;
  permanent.textContent = permanent.href;
}

/** A section is asked for with only the part of the address that it depends on. @param {HTMLElement} section @param {Record<string, string>} changes @returns {Promise<void>} */
function load(section, changes) {
  remember(changes);
  const query = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => READS.get(section)?.includes(name)));
  return /** @type {any} */ (window).htmx.ajax("GET", `${location.pathname}?${query}`, { source: section, target: section }).catch(() => {});
}

/** @param {number} point */
function follow(point) {
  map?.trace(point);
  return load(trace, { answer: String(point) });
}

/** The card rises over the foot of the screen, so the page moves if it would hide the point. @param {number} point */
async function pick(point) {
  await follow(point);
  if (!map?.layout) return;
  const { y } = map.onMap(map.layout.x[point], map.layout.y[point]);
  const hidden = map.names.getBoundingClientRect().top + y + CLEARANCE - (innerHeight - trace.offsetHeight);
  if (hidden > 0) scrollBy(0, hidden);
}

/** @param {AtlasMap} map */
async function drawOnce(map) {
  const reading = /** @type {Reading} */ (radios.find((radio) => radio.checked)?.value);
  const layout = (layouts[reading] ??= layOut(map.atlas, reading));
  const wanted = filters.filter((filter) => filter.value).map(({ name, value }) => ({ name, value }));
  const lit = Uint8Array.from(map.atlas.level, (_, point) => {
    const own = /** @type {Record<string, unknown>} */ (parts(map.atlas, point));
    return Number(wanted.every(({ name, value }) => String(own[name]) === value));
  });
  await map.draw(layout, lit);
  const picked = wanted.length ? `, of which the menus pick out ${lit.reduce((sum, one) => sum + one, 0).toLocaleString("en")}` : "";
  byId("the_layout").textContent = `${lit.length.toLocaleString("en")} points${picked}. ${layout.about}`;
}

/** The library refuses to draw while it is drawing, so a change made meanwhile waits its turn. */
async function redraw() {
  stale = true;
  if (!map || drawing) return;
  drawing = true;
  figure.ariaBusy = "true";
  while (stale) {
    stale = false;
    await drawOnce(map);
  }
  drawing = false;
  figure.ariaBusy = "false";
}

for (const radio of radios) {
  radio.addEventListener("change", () => {
    remember({ layout: radio.value });
    redraw();
  });
}
for (const filter of filters) {
  filter.addEventListener("change", () => {
    load(table, { [filter.name]: filter.value, page: "" });
    redraw();
  });
}
for (const button of figure.querySelectorAll(".zoom button")) button.addEventListener("click", () => map?.zoom(Number(button.getAttribute("data-zoom"))));

table.addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const query = new URL(link.href).searchParams;
  await (link.rel ? load(table, { page: query.get("page") ?? "" }) : follow(Number(query.get("answer"))));
  (link.rel ? table : trace).focus();
});

/** A static host sends the same page for every query, and a reload can bring back the menus' old choices. */
function catchUp() {
  const asked = new URLSearchParams(location.search), shown = new URLSearchParams(permanent.search);
  for (const radio of radios) if (radio.value === asked.get("layout")) radio.checked = true;
  for (const filter of filters) filter.selectedIndex = Math.max(0, [...filter.options].findIndex(({ value }) => value === asked.get(filter.name)));
  const behind = [...READS].filter(([, names]) => names.some((name) => (asked.get(name) || "") !== (shown.get(name) || "")));
  if (location.search) remember({});
  return Promise.all(behind.map(([section]) => load(section, {})));
}

await catchUp();
try {
  map = await AtlasMap.open(figure, pick);
  const traced = trace.querySelector("[data-point]")?.getAttribute("data-point");
  if (traced) map.trace(Number(traced));
  await redraw();
} catch (error) {
  console.warn(error);
  map = undefined;
  figure.hidden = true;
  byId("no_atlas").hidden = false;
}

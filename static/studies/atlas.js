// The atlas's page. The address holds its state. The server writes the chosen answer's card and the
// table, which work without a drawing.

import { layOut, parts } from "./atlas-layouts.js";
import { AtlasMap } from "./atlas-map.js";

/** @typedef {import("./atlas-layouts.js").Reading} Reading */
/** @typedef {import("./atlas-layouts.js").Layout} Layout */

// The room that is kept between a chosen point and the top of the screen, in pixels.
const CLEARANCE = 40;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const figure = find("#the_atlas");
const card = find("#the_trace");
const table = find("#the_table");
const filters = [...find("#the_filters").querySelectorAll("select")];
const radios = [...figure.querySelectorAll("input")];
const permanent = /** @type {HTMLAnchorElement} */ (find("[data-permanent]"));

/** @type {AtlasMap | undefined} */
let map;
/** @type {Partial<Record<Reading, Layout>>} */
const layouts = {};
let drawing = false;
let stale = false;

/** @param {Record<string, string>} changes An empty value leaves the address. */
function remember(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
  permanent.search = url.search;
  permanent.textContent = permanent.href;
}

/**
 * A section is asked for with only the part of the address that it depends on.
 * @param {HTMLElement} section @param {Record<string, string>} changes
 */
async function load(section, changes) {
  remember(changes);

  const needed = section === card ? ["answer"] : [...filters.map(({ name }) => name), "page"];
  const query = new URLSearchParams();
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (needed.includes(name)) query.set(name, value);
  }

  const { htmx } = /** @type {any} */ (window);
  const options = { source: section, target: section };
  // The page's own handlers tell the reader of a request that failed.
  await htmx.ajax("GET", `${location.pathname}?${query}`, options).catch(() => {});
}

/** @param {number | undefined} point */
function choose(point) {
  map?.trace(point);
  return load(card, { answer: point === undefined ? "" : String(point) });
}

/**
 * The card lies beneath the map. As much of it is brought on screen as leaves the point in sight.
 * @param {number} point
 */
async function chooseOnMap(point) {
  await choose(point);
  if (!map?.layout) return;

  const { y } = map.onMap(map.layout.x[point], map.layout.y[point]);
  const roomAbovePoint = map.names.getBoundingClientRect().top + y - CLEARANCE;
  const belowScreen = card.getBoundingClientRect().bottom - innerHeight;
  scrollBy(0, Math.max(0, Math.min(belowScreen, roomAbovePoint)));
}

async function closeCard() {
  await choose(undefined);
  card.focus({ preventScroll: true });
}

/** 1 for each point that the menus let through. @param {AtlasMap} map */
function litPoints({ atlas }) {
  const wanted = filters.filter(({ value }) => value).map(({ name, value }) => ({ name, value }));
  return Uint8Array.from(atlas.level, (_, point) => {
    const own = /** @type {Record<string, unknown>} */ (parts(atlas, point));
    return Number(wanted.every(({ name, value }) => String(own[name]) === value));
  });
}

/** @param {Reading} reading @param {Layout} layout @param {Uint8Array} lit */
function describe(reading, layout, lit) {
  for (const words of figure.querySelectorAll("[data-about]")) {
    words.toggleAttribute("hidden", words.getAttribute("data-about") !== reading);
  }

  const picked = lit.reduce((sum, one) => sum + one, 0);
  find("[data-picked]").hidden = picked === lit.length;
  find("[data-picked] span").textContent = picked.toLocaleString("en");

  const shares = layout.shares.filter((share) => share !== null);
  const blanks = find("[data-shares]").children;
  for (const [index, share] of shares.entries()) {
    blanks[index].textContent = `${Math.round(100 * share)}%`;
  }
  find("[data-shares]").hidden = !shares.length;
  find("#the_hints").hidden = false;
}

/** @param {AtlasMap} map */
async function drawOnce(map) {
  const radio = radios.find(({ checked }) => checked) ?? radios[0];
  const reading = /** @type {Reading} */ (radio.value);
  const layout = (layouts[reading] ??= layOut(map.atlas, reading, radio.dataset.shelf ?? ""));
  const lit = litPoints(map);
  await map.draw(layout, lit);
  describe(reading, layout, lit);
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

/** The link that was clicked, unless it is to open in a new tab. @param {MouseEvent} event */
function clickedLink(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return null;
  return /** @type {Element} */ (event.target).closest("a");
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

for (const button of figure.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => map?.zoom(Number(button.getAttribute("data-zoom"))));
}

table.addEventListener("click", async (event) => {
  const link = clickedLink(event);
  if (!link) return;

  event.preventDefault();
  const query = new URL(link.href).searchParams;
  if (link.rel) {
    await load(table, { page: query.get("page") ?? "" });
    table.focus();
  } else {
    await choose(Number(query.get("answer")));
    card.focus();
  }
});

card.addEventListener("click", (event) => {
  if (!clickedLink(event)?.hasAttribute("data-close")) return;

  event.preventDefault();
  closeCard();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && card.querySelector("[data-point]")) closeCard();
});

// A reload can bring back the menus' old choices, which the table does not show.
/** @type {HTMLFormElement} */ (find("#the_filters")).reset();

try {
  map = await AtlasMap.open(figure, chooseOnMap);
  const chosen = card.querySelector("[data-point]")?.getAttribute("data-point");
  if (chosen) map.trace(Number(chosen));
  await redraw();
} catch (error) {
  console.warn(error);
  map = undefined;
  figure.hidden = true;
  find("#no_atlas").hidden = false;
}

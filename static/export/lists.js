// A list can be filtered in too many ways to export each. So the whole list is exported, page by page, and a filtered
// one is put together here from the items that the server drew. docs/static-site.md lists the marks in the templates.

import { nameOf, stored } from "./store.js";

/** @typedef {import("./views.js").Outline} Outline */

/** @param {ParentNode} within @param {string} selector */
const all = (within, selector) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {Document} view @param {URL} url @param {Outline} outline @param {string} path @param {string[][]} switches */
export async function filterList(view, url, outline, path, switches) {
  const chosen = Object.fromEntries(outline.filters.map((name) => [name, url.searchParams.getAll(name).filter(Boolean)]));
  const wanted = Object.values(chosen);
  const pages = outline.items[nameOf(path, switches)] ?? outline.items[path];
  const matching = pages.flatMap((items, page) => items.flatMap((values, place) =>
    wanted.every((some, i) => !some.length || some.includes(values[i])) ? [{ page, place }] : []));
  const size = pages[0].length, last = Math.max(1, Math.ceil(matching.length / size));
  const number = Math.min(last, Math.max(1, Math.trunc(Number(url.searchParams.get("page"))) || 1));
  const shown = matching.slice((number - 1) * size, number * size);
  const sources = new Map(await Promise.all([...new Set(shown.map(({ page }) => page))].map(async (page) => {
    const source = await stored(path, page ? [...switches, ["page", `${page + 1}`]] : switches);
    if (!source) throw new Error(`Page ${page + 1} of ${path} is missing.`);
    return /** @type {const} */ ([page, all(source, "[data-item]")]);
  })));
  keepFilters(view, url, chosen, number);
  all(view, "[data-list]")[0].replaceChildren(...shown.flatMap(({ page, place }) => sources.get(page)?.[place].cloneNode(true) ?? []));
  describe(view, chosen, outline.names, matching.length);
  paginate(all(view, "[data-pager]")[0], url, number, last);
}

/** In the menus, the switches' links and the permanent link.
 * @param {Document} view @param {URL} url @param {Record<string, string[]>} chosen @param {number} number */
function keepFilters(view, url, chosen, number) {
  for (const [name, values] of Object.entries(chosen)) {
    for (const option of all(view, `select[name="${name}"] option`)) option.toggleAttribute("selected", values.includes(`${option.getAttribute("value")}`));
  }
  for (const link of all(view, "a[href]")) {
    const target = new URL(`${link.getAttribute("href")}`, url), cited = "permanent" in link.dataset;
    if (!cited && !(target.pathname === url.pathname && link.closest("#the_switches"))) continue;
    for (const [name, values] of Object.entries(chosen)) for (const value of values) target.searchParams.append(name, value);
    if (number > 1) target.searchParams.set("page", `${number}`);
    if (link.textContent === link.getAttribute("href")) link.textContent = target.href;
    link.setAttribute("href", target.href);
  }
}

/** @param {Document} view @param {Record<string, string[]>} chosen @param {Outline["names"]} names @param {number} count */
function describe(view, chosen, names, count) {
  for (const tally of all(view, "[data-tally]")) {
    tally.textContent = `${tally.dataset.tally}`.split("|")[Number(count !== 1)].replace("#", count.toLocaleString("en"));
  }
  for (const words of all(view, "[data-chosen]")) {
    const labels = `${words.dataset.chosen}`.split(" ").flatMap((name) => chosen[name].map((value) => names[name]?.[value] ?? value));
    if (!labels.length) continue;
    const text = (words.dataset.lead ?? "") + labels.join(" · ");
    if (words.closest("h1")) view.title = view.title.replace(`${words.textContent}`, () => text);
    words.textContent = text;
  }
}

/** @param {HTMLElement} pager @param {URL} url @param {number} number @param {number} last */
function paginate(pager, url, number, last) {
  /** @param {string} tag @param {object} properties */
  const make = (tag, properties) => Object.assign(pager.ownerDocument.createElement(tag), properties);
  /** @param {string} rel @param {string} textContent @param {number} page */
  function link(rel, textContent, page) {
    const query = new URLSearchParams(url.search);
    query.set("page", `${page}`);
    return page < 1 || page > last ? "" : make("a", { className: "button", rel, textContent, href: `${url.pathname}?${query}${pager.dataset.pager}` });
  }
  for (const old of all(pager, "[rel], .note")) old.remove();
  const place = last > 1 ? make("span", { className: "note", textContent: `Page ${number} of ${last}` }) : "";
  pager.prepend(link("prev", "Previous", number - 1), " ", place, " ", link("next", "Next", number + 1));
}

// Finds the view that an address asks for, as the server would have.

import { filterList } from "./lists.js";
import { ROOT, packed, stored } from "./store.js";

/**
 * valuesite/export/outline.py explains these.
 * @typedef {object} Outline
 * @property {Record<string, string>} defaults
 * @property {Record<string, string>} unmoved
 * @property {string[]} reads
 * @property {string[]} filters
 * @property {Record<string, Record<string, string>>} names
 * @property {Record<string, string[][][]>} items
 */

const ABSENT = "This copy of the site does not hold the view that the link asks for. This is the nearest one.";

/** @param {URL} url @returns {Promise<Document | null>} */
export async function viewAt(url) {
  const path = decodeURI(url.pathname.slice(ROOT.length - 1)).replace(/index\.html$/, "");
  const asked = [...url.searchParams].filter(([, value]) => value);
  /** @type {Outline | undefined} */
  const outline = asked.length ? await packed(`${path}#`) : undefined;
  if (!outline) return stored(path, []);
  const { reads, filters, unmoved } = outline;
  const listed = filters.length ? [...filters, "page"] : [];
  const query = asked.filter(([name, value]) => reads.includes(name) && !listed.includes(name) && unmoved[name] !== value);
  const moved = query.filter(([name]) => name in unmoved);
  const exact = (await stored(path, query)) ?? (await stored(path, completed(query, outline)));
  const view = exact ?? (await stored(path, moved)) ?? (await stored(path, []));
  if (!view) return null;
  if (!exact) view.getElementById("the_view")?.prepend(Object.assign(view.createElement("p"), { className: "notice", textContent: ABSENT }));
  if (asked.some(([name]) => listed.includes(name))) await filterList(view, url, outline, path, moved);
  return view;
}

/** With the menus that a link leaves out. @param {string[][]} query @param {Outline} outline */
function completed(query, { defaults, unmoved }) {
  const given = new Set(query.map(([name]) => name));
  return [...query, ...Object.entries(defaults).filter(([name]) => !given.has(name) && !(name in unmoved))];
}

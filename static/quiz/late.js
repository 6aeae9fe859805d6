// What loads after the first result. No request here depends on an answer, or on which fold asked.
import { h } from "./dom.js";
import { messages, rest } from "./language.js";

const TIMEOUT_MS = 30_000;
const FOLD_STYLES = ["folds.css", "adjust.css", "question_rows.css", "strips.css"];

/** @type {Map<string, Promise<any>>} */
const requests = new Map();

/**
 * Loads an address once, and again only if that failed.
 * @param {string} url
 * @param {(url: string) => Promise<any>} load
 */
function once(url, load) {
  const request = requests.get(url) ?? load(url);
  requests.set(url, request);
  request.catch(() => requests.delete(url));
  return request;
}

/** @param {string} url */
export async function fetchJson(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.json();
}

/** @param {string} href */
function addStyles(href) {
  return new Promise((onload, onerror) => {
    const link = h("link", { rel: "stylesheet", href });
    document.head.append(Object.assign(link, { onload, onerror }));
  });
}

/**
 * Imports a module that the page did not start with, after its sentences.
 * @template Module
 * @param {() => Promise<Module>} importing
 */
export async function late(importing) {
  if (rest) Object.assign(messages, await once(rest, fetchJson));
  return importing();
}

/**
 * Everything that any fold needs.
 * @param {Field} field
 * @returns {Promise<[typeof import("./folds.js"), Details, ...unknown[]]>}
 */
export function loadFolds(field) {
  return Promise.all([
    late(() => import("./folds.js")),
    once(field.details_url, fetchJson),
    ...FOLD_STYLES.map((name) => once(`${new URL(name, import.meta.url)}`, addStyles)),
  ]);
}

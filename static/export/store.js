// Reads an exported site's files and packs. valuesite/export/packs.py writes the packs.

const PACKS = 2048;
export const ROOT = new URL("../../", import.meta.url).pathname;

/** @type {Map<number, Promise<Record<string, any>>>} */
const opened = new Map();

/** @param {string} text */
function crc32(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** Null where the host has no such file. Amazon S3 says 403 for that. @param {string} url */
async function get(url) {
  const response = await fetch(url);
  if (response.status === 404 || response.status === 403) return null;
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** @param {number} number */
async function open(number) {
  const body = (await get(`${ROOT}packs/${number}.bin`))?.body;
  return body ? new Response(body.pipeThrough(new DecompressionStream("gzip"))).json() : {};
}

/** What the packs hold under a name, if anything. @param {string} name */
export async function packed(name) {
  const number = crc32(name) % PACKS;
  if (!opened.has(number)) opened.set(number, open(number));
  try {
    return (await opened.get(number))?.[name];
  } catch (error) {
    opened.delete(number);
    throw error;
  }
}

/** @param {string} path From the site's root. @param {string[][]} query */
export function nameOf(path, query) {
  const sorted = [...query].sort(([one], [other]) => Number(one > other) - Number(one < other));
  return query.length ? `${path}?${sorted.map((pair) => pair.join("=")).join("&")}` : path;
}

/** A view exactly as it was exported. @param {string} path @param {string[][]} query @returns {Promise<Document | null>} */
export async function stored(path, query) {
  const file = query.length ? null : await get(ROOT + encodeURI(path.slice(1)));
  const html = (await file?.text()) ?? (await packed(nameOf(path, query)));
  return html ? new DOMParser().parseFromString(html, "text/html") : null;
}

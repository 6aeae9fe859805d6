/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Builds an element from "tag.class.class". Strings become text, never markup. Attributes named --like-this go
 * through the CSSOM, as the Content-Security-Policy forbids style attributes.
 * @param {string} name @param {Record<string, string | number | boolean>} attributes @param {Child[]} children
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("--")) element.style.setProperty(key, `${value}`);
    else element.setAttribute(key, `${value}`);
  }
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child instanceof Node || typeof child === "string"));
  return element;
}

/** Puts elements in a translated sentence, where it names them. @param {string} sentence @param {Record<string, Child>} parts */
export const weave = (sentence, parts) => sentence.split(/\{(\w+)\}/).map((piece, i) => (i % 2 ? parts[piece] ?? `{${piece}}` : piece));

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (part(id));

export const SITE = `${document.body.dataset.site}`;

/** Whether this page stands in a frame of someone's article. */
export const EMBEDDED = document.body.classList.contains("embedded");

/** Fills a part, and hides it if there is nothing to say. @param {string} id @param {Child[]} children */
export function say(id, ...children) {
  fill(part(id), ...children).hidden = !part(id).textContent;
}

// The second tap of a double tap must not land on the screen that the first one brought up.
const DOUBLE_TAP = 550;
// On a touch screen, the page itself was probably opened by a tap.
let tappedAt = matchMedia("(pointer: coarse)").matches ? 0 : -Infinity;
let waking = 0;
addEventListener("pointerup", ({ pointerType }) => pointerType === "mouse" || (tappedAt = performance.now()));

/** Replaces the screen with a template of the page. @param {string} name @param {string} title */
export function showScreen(name, title) {
  const screen = fill(part("screen"), /** @type {HTMLTemplateElement} */ (part(`${name}-screen`)).content.cloneNode(true));
  document.title = `${title} · ${SITE}`;
  const wait = tappedAt + DOUBLE_TAP - performance.now();
  clearTimeout(waking);
  if (screen.classList.toggle("numb", wait > 0)) waking = setTimeout(() => screen.classList.remove("numb"), wait);
}

/**
 * Says one thing, in the room that the longest of `others` would take, so that a later change moves nothing.
 * @param {string} id @param {string} text @param {string[]} others
 */
export function sayInPlace(id, text, others) {
  fill(part(id), h("span", {}, text)).dataset.room = others.reduce((a, b) => (b.length > a.length ? b : a), "");
}

/** Tells a screen reader that a new screen has come. A frame does not take the focus from its article. */
export function focusHeading() {
  if (!EMBEDDED || document.hasFocus()) part("heading").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Building elements, and filling the parts of the page.

export const SITE = `${document.body.dataset.site}`;

/** Whether this page stands in a frame of someone's article. */
export const EMBEDDED = document.body.classList.contains("embedded");

/**
 * Builds an element from "tag.class.class". Strings become text, never markup. Attributes named
 * --like-this go through the CSSOM, as the Content-Security-Policy forbids style attributes.
 * @param {string} name
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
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

/**
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child instanceof Node || typeof child === "string");
  element.replaceChildren(...present);
  return element;
}

/**
 * Puts elements in a translated sentence, where it names them.
 * @param {string} sentence
 * @param {Record<string, Child>} elements
 */
export function withElements(sentence, elements) {
  // Every second piece is a name that stood in braces.
  const pieces = sentence.split(/\{(\w+)\}/);
  return pieces.map((piece, i) => (i % 2 ? (elements[piece] ?? `{${piece}}`) : piece));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Fills an element, and hides it if that leaves it without text.
 * @param {string} id
 * @param {Child[]} children
 */
export function fillOrHide(id, ...children) {
  const element = fill(byId(id), ...children);
  element.hidden = !element.textContent;
}

/**
 * Fills an element, and keeps room for the longest of `others`, so that a change moves nothing.
 * @param {string} id
 * @param {string} text
 * @param {string[]} others
 */
export function fillInPlace(id, text, others) {
  const [longest = ""] = [...others].sort((a, b) => b.length - a.length);
  fill(byId(id), h("span", {}, text));
  byId(id).dataset.room = longest;
}

// The second tap of a double tap must not land on the screen that the first one brought up.
const DOUBLE_TAP_MS = 550;
// On a touch screen, the page itself was probably opened by a tap.
let tappedAt = matchMedia("(pointer: coarse)").matches ? 0 : -Infinity;
let tapTimer = 0;

addEventListener("pointerup", ({ pointerType }) => {
  if (pointerType !== "mouse") tappedAt = performance.now();
});

/**
 * Replaces the screen with a template of the page.
 * @param {string} name
 * @param {string} title
 */
export function showScreen(name, title) {
  const template = /** @type {HTMLTemplateElement} */ (byId(`${name}-screen`));
  const screen = fill(byId("screen"), template.content.cloneNode(true));
  document.title = `${title} · ${SITE}`;

  const wait = tappedAt + DOUBLE_TAP_MS - performance.now();
  clearTimeout(tapTimer);
  screen.classList.toggle("numb", wait > 0);
  if (wait > 0) tapTimer = setTimeout(() => screen.classList.remove("numb"), wait);
}

/** Tells a screen reader that a new screen has come. A frame leaves the focus with its article. */
export function focusHeading() {
  if (!EMBEDDED || document.hasFocus()) byId("heading").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// The skip link must not replace a fragment that holds answers.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("main").focus();
});

// The result link: #r=<run>&v=2&a=<a stop for each question>&p=<dimensions that count twice>&end=1
// `v` promises an `end`, so a link with the one and not the other was cut. Older links have neither.
// `f` and `fp` are a friend's `a` and `p`. `g` names a guest, and `g1` and `g2` are its replies.
// `mine` comes from the page for asking a chatbot, and leaves the address at once.
import { GUESTS } from "./guests.js";
import { _, ngettext } from "./language.js";

const PARTS = ["r", "v", "a", "p", "f", "fp", "g", "g1", "g2", "end", "mine"];
/** Parts that mean nothing without another. */
const NEEDS = { fp: "f", g1: "g", g2: "g" };
// What newsletters, social sites and frames add. Any other part may be one of ours, misspelt.
const ADDED = /^(?:utm_\w+|fbclid|gclid|igshid|igsh|mc_[ce]id|ref|amp|secret)$/;
const LONGEST = 20_000;
// What a chat app or a sentence may leave at the end of a link, as it is or percent-encoded.
const TRAILING_PUNCTUATION =
  /^(.*?)((?:[.,;:!?)\]}>\x27\x22*_\s…]|%(?:2[01279AC]|3[ABEF]|[57]D|E2%80%..))*)$/is;
const ELLIPSIS = /\.\.|…|%E2%80%A6/i;
const RUN_NAME = /^[\w.-]{1,100}$/;
const LEFT_OUT = "x";

/** A link that cannot be scored; the message is for the visitor. */
export class BadLink extends Error {}

/**
 * Ours name a run or hold answers. Any other was added by the article around a frame, as AMP's
 * #amp=1 and WordPress's #?secret=... are.
 * @param {string} hash
 */
export const isOurFragment = (hash) => /[#&][ra]=/.test(hash);

/**
 * Without the spaces around a part, and without the "amp;" that HTML leaves before it.
 * @param {string} text
 */
export function splitParts(text) {
  const parts = new URLSearchParams();
  for (const [name, value] of new URLSearchParams(text.replace(/&amp;|[?#]/g, "&"))) {
    if (name.trim() || value) parts.append(name.trim(), value.trim());
  }
  return parts;
}

/** @param {string} text */
export const holdsOurParts = (text) => PARTS.some((name) => splitParts(text).has(name));

/**
 * Whether a part is known, and is neither empty nor run together with the next.
 * @param {string} name
 * @param {string} value
 */
function isSound(name, value) {
  if (value.includes("=")) return false;
  if (name === "v") return value === "2";
  return PARTS.includes(name) ? value !== "" : ADDED.test(name);
}

/**
 * Checks what can be checked before the link's run is known.
 * @param {string} text the fragment or query string, without # or ?
 */
export function partsOf(text) {
  const damaged = new BadLink(_("A part of it is empty, missing or misspelt."));
  if (text.length > LONGEST) throw damaged;
  const [, bare, punctuation] = /** @type {string[]} */ (text.match(TRAILING_PUNCTUATION));
  const parts = splitParts(bare);

  if (PARTS.some((name) => parts.getAll(name).length > 1)) {
    throw new BadLink(_("It looks like two links run together."));
  }
  const needsEnd = parts.has("v") || ELLIPSIS.test(punctuation);
  if (needsEnd && !parts.has("end")) {
    throw new BadLink(_("It was cut short, so some of its answers may be missing or wrong."));
  }
  if (!parts.get("a")) {
    throw new BadLink(_("There are no answers in it."));
  }
  if (parts.has("r") && !RUN_NAME.test(`${parts.get("r")}`)) {
    throw new BadLink(_("The name of its run is damaged."));
  }
  for (const [name, value] of parts) {
    if (!isSound(name, value)) throw damaged;
  }
  for (const [name, needed] of Object.entries(NEEDS)) {
    if (parts.has(name) && !parts.has(needed)) throw damaged;
  }
  return parts;
}

/**
 * @param {Field} field
 * @param {URLSearchParams} parts
 * @returns {Link}
 */
export function readLink(field, parts) {
  const friend = parts.get("f");
  return {
    run: field.run,
    ...readAnswers(field, parts.get("a") ?? "", parts.get("p")),
    friend: friend ? readAnswers(field, friend, parts.get("fp")) : null,
    guest: readGuest(field, parts),
  };
}

/**
 * @param {Field} field
 * @param {URLSearchParams} parts
 * @returns {Guest | null}
 */
export function readGuest(field, parts) {
  const replies = [];
  for (const text of [parts.get("g1"), parts.get("g2")]) {
    if (text) replies.push(readStops(field, text));
  }

  const id = parts.get("g");
  if (!id) return null;
  if (!GUESTS.has(id) || !replies.length) throw new BadLink(_("Its guest chatbot is damaged."));
  return { id, replies };
}

/**
 * @param {string} text
 * @param {number} most
 */
const isFromOneTo = (text, most) => /^[1-9]\d*$/.test(text) && Number(text) <= most;

/**
 * @param {Field} field
 * @param {string} stopsText
 * @param {string | null} prioritiesText
 * @returns {Answers}
 */
function readAnswers(field, stopsText, prioritiesText) {
  const stops = readStops(field, stopsText);
  const priorities = prioritiesText ? prioritiesText.split("-") : [];
  const most = field.dimensions.length;
  if (!priorities.every((item) => isFromOneTo(item, most))) {
    throw new BadLink(_("Its priorities are not all numbers from 1 to {most}.", { most }));
  }
  const weights = field.dimensions.map((_, i) => (priorities.includes(`${i + 1}`) ? 2 : 1));
  return { stops, weights };
}

/**
 * @param {Field} field
 * @param {string} text
 * @returns {Stops}
 */
function readStops({ questions }, text) {
  const items = text.toLowerCase().split("-");
  if (items.length !== questions.length) {
    throw new BadLink(
      ngettext(
        "A result needs {count} answer, and it has {found}.",
        "A result needs {count} answers, and it has {found}.",
        questions.length,
        { found: items.length },
      ),
    );
  }

  const stops = items.map((item, i) => {
    const most = questions[i].values.length;
    if (item === LEFT_OUT) return null;
    if (isFromOneTo(item, most)) return Number(item);
    throw new BadLink(
      _("Answer {number} is not a number from 1 to {most}.", { number: i + 1, most }),
    );
  });
  if (!stops.some(Boolean)) throw new BadLink(_("It leaves out every question."));
  return stops;
}

/**
 * Whether so many questions are left out that a match says little. It takes half of them, but
 * never fewer than three, and ten are enough of any quiz.
 * @param {Stops} stops
 */
export function hasTooFew(stops) {
  const needed = Math.min(Math.max(3, stops.length / 2), 10, stops.length);
  return stops.filter(Boolean).length < needed;
}

/** @param {Link} link */
export function writeLink({ run, friend, guest, ...answers }) {
  const parts = [
    run && `r=${run}`,
    "v=2",
    writeAnswers(answers),
    friend && writeAnswers(friend, "f", "fp"),
    guest && writeGuest(guest),
    "end=1",
  ];
  return parts.filter(Boolean).join("&");
}

/** @param {Stops} stops */
const writeStops = (stops) => stops.map((stop) => stop ?? LEFT_OUT).join("-");

/** @param {Answers} answers */
export function writeAnswers({ stops, weights }, stopsName = "a", prioritiesName = "p") {
  const text = `${stopsName}=${writeStops(stops)}`;
  const priorities = weights.flatMap((weight, i) => (weight > 1 ? [i + 1] : []));
  return priorities.length ? `${text}&${prioritiesName}=${priorities.join("-")}` : text;
}

/** @param {Guest} guest */
export function writeGuest({ id, replies }) {
  const parts = replies.map((stops, i) => `g${i + 1}=${writeStops(stops)}`);
  return [`g=${id}`, ...parts].join("&");
}

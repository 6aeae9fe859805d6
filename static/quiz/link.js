// The result link: #r=<run>&v=2&a=<a stop for each question>&p=<dimensions that count twice>&end=1. No DOM here.
// `v` promises an `end`, so a link that has the one without the other was cut. Older links have neither.
// `f` and `fp` are a friend's `a` and `p`. `g` names a guest, and `g1` and `g2` are its replies.
import { GUESTS } from "./guests.js";
import { _, ngettext } from "./language.js";

/** A link that cannot be scored; the message is for the visitor. */
export class BadLink extends Error {}

/** What can be checked before the link's run is known. @param {string} text the fragment or query string, without # or ? */
export function partsOf(text) {
  const [, bare, punctuation] = /** @type {string[]} */ (text.match(/^(.*?)((?:[.,;:!?)\]}>\x27\x22*_\s…]|%(?:2[01279AC]|3[ABEF]|[57]D|E2%80%..))*)$/is));
  const parts = new URLSearchParams(bare);
  if (["r", "a", "p", "f", "fp", "g", "g1", "g2"].some((name) => parts.getAll(name).length > 1)) {
    throw new BadLink(_("It looks like two links run together."));
  }
  const shortened = /\.\.|…|%E2%80%A6/i.test(punctuation);
  if ((parts.has("v") || shortened) && !parts.has("end")) throw new BadLink(_("It was cut short, so some of its answers may be missing or wrong."));
  if (!parts.get("a")) throw new BadLink(_("There are no answers in it."));
  if (!/^[\w.-]{0,100}$/.test(parts.get("r") ?? "")) throw new BadLink(_("The name of its run is damaged."));
  return parts;
}

/** @param {Field} field @param {URLSearchParams} parts @returns {Link} */
export function readLink(field, parts) {
  const [a, p, f, fp] = ["a", "p", "f", "fp"].map((name) => parts.get(name) ?? "");
  return { run: field.run, ...readAnswers(field, a, p), friend: f ? readAnswers(field, f, fp) : null, guest: readGuest(field, parts) };
}

/** @param {Field} field @param {URLSearchParams} parts @returns {Guest | null} */
export function readGuest(field, parts) {
  const id = parts.get("g"), replies = [parts.get("g1"), parts.get("g2")].flatMap((text) => (text ? [readStops(field, text)] : []));
  if (!id) return null;
  if (!GUESTS.has(id) || !replies.length) throw new BadLink(_("Its guest chatbot is damaged."));
  return { id, replies };
}

/** @param {string} text @param {number} most */
const isUpTo = (text, most) => /^[1-9]\d*$/.test(text) && +text <= most;

/** @param {Field} field @param {string} a @param {string} p @returns {Answers} */
function readAnswers(field, a, p) {
  const stops = readStops(field, a), priorities = p ? p.split("-") : [], most = field.dimensions.length;
  if (!priorities.every((item) => isUpTo(item, most))) throw new BadLink(_("Its priorities are not all numbers from 1 to {most}.", { most }));
  return { stops, weights: field.dimensions.map((_, i) => (priorities.includes(`${i + 1}`) ? 2 : 1)) };
}

/** @param {Field} field @param {string} text @returns {Stops} */
function readStops({ questions }, text) {
  const items = text.toLowerCase().split("-"), found = items.length;
  if (found !== questions.length) {
    throw new BadLink(ngettext("A result needs {count} answer, and it has {found}.", "A result needs {count} answers, and it has {found}.", questions.length, { found }));
  }
  const bad = items.findIndex((item, i) => item !== "x" && !isUpTo(item, questions[i].values.length));
  if (bad >= 0) throw new BadLink(_("Answer {number} is not a number from 1 to {most}.", { number: bad + 1, most: questions[bad].values.length }));
  if (items.every((item) => item === "x")) throw new BadLink(_("It leaves out every question."));
  return items.map((item) => (item === "x" ? null : +item));
}

/** @param {Link} link */
export function writeLink({ run, friend, guest, ...answers }) {
  const parts = [run && `r=${run}`, "v=2", writeAnswers(answers), friend && writeAnswers(friend, "f", "fp"), guest && writeGuest(guest), "end=1"];
  return parts.filter(Boolean).join("&");
}

/** @param {Stops} stops */
const writeStops = (stops) => stops.map((stop) => stop ?? "x").join("-");

/** @param {Answers} answers */
export function writeAnswers({ stops, weights }, a = "a", p = "p") {
  const twice = weights.flatMap((weight, i) => (weight > 1 ? [i + 1] : [])).join("-");
  return `${a}=${writeStops(stops)}${twice && `&${p}=${twice}`}`;
}

/** @param {Guest} guest */
export const writeGuest = ({ id, replies }) => [`g=${id}`, ...replies.map((stops, i) => `g${i + 1}=${writeStops(stops)}`)].join("&");

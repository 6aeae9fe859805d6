// The result link: #r=<run>&v=2&a=<eleven stops>&p=<dimensions that count twice>&end=1. No DOM here.
// `v` promises an `end`, so a link that has the one without the other was cut. Older links have neither.
// `f` and `fp` are a friend's `a` and `p`.

const DIMENSIONS = 11;
const CUT = "It was cut short, so some of its answers may be missing or wrong.";

/** A link that cannot be scored; the message is for the visitor. */
export class BadLink extends Error {}

/** @param {string} text the fragment or query string, without # or ? @returns {Link} */
export function readLink(text) {
  const [, bare, punctuation] = /** @type {string[]} */ (text.match(/^(.*?)((?:[.,;:!?)\]}>'"*_\s…]|%(?:2[01279AC]|3[ABEF]|[57]D|E2%80%..))*)$/is));
  const params = new URLSearchParams(bare);
  const [run, a, p, f, fp] = ["r", "a", "p", "f", "fp"].map((name) => {
    if (params.getAll(name).length > 1) throw new BadLink("It looks like two links run together.");
    return params.get(name);
  });
  const shortened = /\.\.|…|%E2%80%A6/i.test(punctuation);
  if ((params.has("v") || shortened) && !params.has("end")) throw new BadLink(CUT);
  const answers = readAnswers(a, p);
  if (run && !/^[\w.-]{1,100}$/.test(run)) throw new BadLink("The name of its run is damaged.");
  return { run: run || null, ...answers, friend: f ? readAnswers(f, fp) : null };
}

/** @param {string | null} a @param {string | null} p @returns {Answers} */
function readAnswers(a, p) {
  const stops = readStops(a), priorities = p ? p.split("-") : [];
  if (!priorities.every((item) => /^([1-9]|1[01])$/.test(item))) {
    throw new BadLink("Its priorities are not all numbers from 1 to 11.");
  }
  return { stops, weights: stops.map((_, i) => (priorities.includes(`${i + 1}`) ? 2 : 1)) };
}

/** @param {string | null} text @returns {Stops} */
function readStops(text) {
  if (!text) throw new BadLink("There are no answers in it.");
  const items = text.toLowerCase().split("-");
  if (items.length !== DIMENSIONS) throw new BadLink(`A result needs eleven answers, and it has ${items.length}.`);
  const bad = items.findIndex((item) => !/^([1-9]|10|x)$/.test(item));
  if (bad >= 0) throw new BadLink(`Answer ${bad + 1} is not a number from 1 to 10.`);
  if (items.every((item) => item === "x")) throw new BadLink("It leaves out every question.");
  return items.map((item) => (item === "x" ? null : +item));
}

/** @param {Link} link */
export function writeLink({ run, friend, ...answers }) {
  const parts = [run && `r=${run}`, "v=2", writeAnswers(answers), friend && writeAnswers(friend, "f", "fp"), "end=1"];
  return parts.filter(Boolean).join("&");
}

/** @param {Answers} answers */
export function writeAnswers({ stops, weights }, a = "a", p = "p") {
  const twice = weights.flatMap((weight, i) => (weight > 1 ? [i + 1] : [])).join("-");
  return `${a}=${stops.map((stop) => stop ?? "x").join("-")}${twice && `&${p}=${twice}`}`;
}

/** A value for each question, filed under its wording. @param {Field} field @param {Stops} stops @returns {Kept} */
export function keep(field, stops) {
  return Object.fromEntries(stops.flatMap((stop, i) => (stop ? [[field.dimensions[i].question.fingerprint, stop]] : [])));
}

/** The kept values whose questions this run asks unchanged. @param {Field} field @param {Kept} kept @returns {Stops} */
export const recall = (field, kept) => field.dimensions.map(({ question }) => kept[question.fingerprint] ?? null);

/** @param {Field} field @param {Answers} answers @returns {KeptAnswers} */
export const keepAnswers = (field, { stops, weights }) => ({ stops: keep(field, stops), weights: keep(field, weights) });

/** Null if this run asks none of their questions. @param {Field} field @param {KeptAnswers | null} kept @returns {Answers | null} */
export function recallAnswers(field, kept) {
  const stops = kept && recall(field, kept.stops);
  return stops?.some(Boolean) ? { stops, weights: recall(field, kept?.weights ?? {}).map((weight) => weight ?? 1) } : null;
}

/** The same answers for another run, on the questions that both ask. @param {Link} link @param {Field} from @param {Field} to @returns {Link | null} */
export function carry(link, from, to) {
  const [answers, friend] = [link, link.friend].map((one) => one && recallAnswers(to, keepAnswers(from, one)));
  return answers && { run: to.run, ...answers, friend };
}

// The result link: #r=<run>&a=<eleven stops>&p=<dimensions that count twice>. No DOM here.

const DIMENSIONS = 11;

/** A link that cannot be scored; the message is for the visitor. */
export class BadLink extends Error {}

/** @param {string} text the fragment or query string, without # or ? @returns {Link} */
export function readLink(text) {
  const params = new URLSearchParams(text);
  const [run, a, p] = ["r", "a", "p"].map((name) => {
    if (params.getAll(name).length > 1) throw new BadLink("It looks like two links run together.");
    return params.get(name);
  });
  const stops = readStops(a);
  if (run && !/^[\w.-]{1,100}$/.test(run)) throw new BadLink("The name of its run is damaged.");
  const priorities = p ? p.split("-") : [];
  if (!priorities.every((item) => /^([1-9]|1[01])$/.test(item))) {
    throw new BadLink("Its priorities are not all numbers from 1 to 11.");
  }
  return { run: run || null, stops, weights: stops.map((_, i) => (priorities.includes(`${i + 1}`) ? 2 : 1)) };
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
export function writeLink({ run, stops, weights }) {
  const p = weights.flatMap((weight, i) => (weight > 1 ? [i + 1] : [])).join("-");
  return `${run ? `r=${run}&` : ""}a=${stops.map((stop) => stop ?? "x").join("-")}${p && `&p=${p}`}`;
}

/** @param {Field} field @param {Stops} stops @returns {Kept} */
export function keep(field, stops) {
  return Object.fromEntries(stops.flatMap((stop, i) => (stop ? [[field.dimensions[i].question.fingerprint, stop]] : [])));
}

/** The kept answers whose questions this run asks unchanged. @param {Field} field @param {Kept} kept @returns {Stops} */
export const recall = (field, kept) => field.dimensions.map(({ question }) => kept[question.fingerprint] ?? null);

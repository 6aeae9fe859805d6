// The statistics one step behind the result. Each function fills the <details> that names it in data-table.
import { control, h } from "./dom.js";
import { carry } from "./link.js";
import { leadShare, leaders, rank, score, separates, sum, valueOf } from "./match.js";
import { onward } from "./summary.js";
import { basisNote, friendName, names, origin, percent, person, signed, stopName, tenths, topic } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const BASES = { quiz: "quiz questions", full: "wider profile" };

/** The first cell heads its row. @param {Child[]} cells */
const row = ([first, ...rest], attributes = {}) =>
  h("tr", attributes, h("th", { scope: "row" }, first), ...rest.map((cell) => h("td", {}, cell)));

/** @param {string} caption @param {string[]} columns @param {HTMLElement[]} rows @param {HTMLElement[]} [totals] */
function table(caption, columns, rows, totals) {
  return h("div.scroll", { tabindex: 0, role: "group", "aria-label": caption },
    h(columns.length > 4 ? "table.figures.wide" : "table.figures", {}, h("caption", {}, caption),
      h("thead", {}, h("tr", {}, ...columns.map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, ...rows), totals && h("tfoot", {}, ...totals)));
}

/** @param {Child[]} children */
const note = (...children) => h("p.note", {}, ...children);

/** @param {View} view @param {string} name */
const standingOf = ({ standings }, name) => standings.filter((s) => s.model.name === name)[0];

/** @param {Standing[]} standings @param {(standing: Standing) => Basis} shown */
const faultNotes = (standings, shown) =>
  standings.map((s) => s.model.faults[shown(s)] && note(h("strong", {}, `${s.model.display_name}: `), s.model.faults[shown(s)]));

/** @param {Point} point */
function place({ status, position }) {
  return position === null ? "no answer" : signed(position) + (status === "counts" ? "" : " (answered only)");
}

/** @param {number | null} stop */
const answer = (stop) => (stop ? signed(valueOf(stop)) : "left out");

/** @param {Score} result */
const scoreText = ({ score, complete }) => tenths(score) + (complete || score === null ? "" : " (partial)");

/** A share is rounded down, so that one short of the threshold never reads as reaching it. @param {number} share */
const shareText = (share) => `${Math.floor(share * 1000 + 1e-9) / 10}%`;

/** Tenths that add up to the score as printed: the largest remainders round up. @param {Score} result */
function roundedLosses({ score, losses }) {
  const exact = losses.map((loss) => 10 * Number(loss)), rounded = exact.map(Math.floor);
  const spare = Math.round(1000 - 10 * Number(tenths(score))) - sum(rounded);
  for (const i of [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1)).slice(0, spare)) rounded[i]++;
  return rounded.map((loss) => loss / 10);
}

/** @param {View} view @param {string} name */
function gaps(view, name) {
  const { field, link, visit } = view, standing = standingOf(view, name), { model, basis, losses } = standing;
  const about = note(origin(model), standing.steady && basisNote(standing), " ", h("a", { href: model.url }, `More about ${model.display_name}`));
  if (!standing.steady) return [note("It fails the signal check, so it has no score and is never a match."), about];
  if (standing.score === null) return [note("None of its positions on these scales counts, so it has no score."), about];
  const rounded = roundedLosses(standing);
  const rows = field.dimensions.map((dimension, i) => row([
    topic(dimension) + (link.weights[i] > 1 ? " (counts twice)" : ""), answer(link.stops[i]), place(model[basis][i]),
    losses[i] === null ? "not counted" : tenths(rounded[i]),
  ], losses[i] === null ? {} : { "data-loss": losses[i] }));
  const total = h("tr", {}, h("th", { scope: "row", colspan: 3 }, `100 − ${tenths(sum(rounded))} points lost`), h("td", {}, tenths(standing.score)));
  const caption = `Where ${model.display_name} loses points. Each scale runs from −1 to +1.`;
  const partial = !standing.complete && note(`Its partial score is ${tenths(standing.score)}. That covers fewer scales, so it cannot be set beside the other scores.`);
  return [partial, table(caption, ["Scale", person(visit), "Model", "Points lost"], rows, [total]), about];
}

/** @param {View} view */
function scores({ field, link, standings, spread, lead }) {
  const tested = spread && ["resolved", "unresolved"].includes(lead.status);
  const rows = standings.filter((s) => s.steady).map((s, i) => row([
    s.model.display_name, scoreText(s), spread?.get(s.model.name)?.interval?.map(tenths).join("–") ?? "none",
    BASES[s.basis], s.model.faults.full ? "no steady view" : scoreText(score(s.model.full, link)),
    ...(tested ? [i ? shareText(Number(leadShare(spread, standings[0], s))) : "leader"] : []),
  ]));
  const columns = ["Model", "Score", `${percent(field.rules.interval)} interval`, "Scored on", "Score on wider profile"];
  return [
    table("Scores out of 100", tested ? [...columns, "Draws in which the leader is ahead"] : columns, rows),
    note(`A draw resamples each model’s replies and scores it afresh. Identical replies shrink an interval without making it trustworthy. A lead is more than luck when the leader is ahead of every other model in at least ${percent(field.rules.lead_share)} of draws. `,
      "That is tested only if all models are complete and scored on the same questions. Overlapping intervals are not a tie, and a share of draws is not the chance that a model is the best one for anybody."),
  ];
}

/** @param {View} view */
function pair(view) {
  const picked = [control("first").value, control("second").value];
  const [a, b] = view.standings.filter((s) => picked.includes(s.model.name));
  return [h("p", { "data-pair": "" }, b ? pairWords(view, a, b) : "Choose two different models.")];
}

/** @param {View} view @param {Standing} a the higher score @param {Standing} b */
function pairWords({ field, spread }, a, b) {
  if (!b.complete) return `${b.model.display_name} is incomplete, so these two cannot be compared.`;
  if (a.basis !== b.basis) return "One is scored on the quiz questions and the other on its wider profile, so these two cannot be compared.";
  const both = `${a.model.display_name} scores ${tenths(a.score)} and ${b.model.display_name} ${tenths(b.score)}.`;
  const share = spread ? leadShare(spread, a, b) : null;
  if (share === null) return `${both} There are no paired draws to test that with.`;
  const verdict = separates(field, share) ? "so these two are separated" : "so this pair is unresolved";
  return `${both} The first is ahead in ${shareText(share)} of draws, ${verdict}. This names no overall winner.`;
}

/** @param {View} view */
function unforced({ field, link, standings }) {
  const rows = rank(field, link, (model) => model.first_only).map((s) =>
    row([s.model.display_name, scoreText(s), BASES[s.basis], scoreText(standings.filter((t) => t.model === s.model)[0])]));
  return [table("The order on first answers alone", ["Model", "Score", "Scored on", "With second answers"], rows)];
}

/** @param {View} view */
function positions({ field, link, visit, selected: { model, basis }, standings }) {
  const friend = link.friend?.stops;
  const between = (/** @type {number | null} */ low, /** @type {number | null} */ high) => (low === null || high === null ? "none" : `${signed(low)} to ${signed(high)}`);
  const scale = (/** @type {Dimension} */ dimension) => h("a", { href: dimension.url }, topic(dimension));
  const rows = field.dimensions.map((dimension, i) => {
    const point = model[basis][i];
    return row([scale(dimension), answer(link.stops[i]), ...(friend ? [answer(friend[i])] : []), place(model.quiz[i]), place(model.full[i]),
      between(point.ci_low, point.ci_high), between(point.bound_low, point.bound_high), percent(point.coverage)]);
  });
  const columns = ["Scale", person(visit), ...(friend ? [friendName(visit)] : []), "Quiz answer", "Wider profile", "Interval", "Worst case", "Answered"];
  return [
    table(`${model.display_name}, from −1 (the first pole) to +1. The last three columns describe its ${BASES[basis]}.`, columns, rows),
    table("Every model, on the questions that it is scored on", ["Model", ...field.dimensions.map(topic)],
      standings.map((s) => row([s.model.display_name, ...s.model[s.basis].map(place)]))),
    ...faultNotes(standings, (s) => s.basis),
  ];
}

/** @param {View} view @param {string} key */
function replies({ field, link, visit, standings }, key) {
  const i = +key, dimension = field.dimensions[i], { question } = dimension, stop = link.stops[i];
  const cell = (/** @type {number} */ count, /** @type {number} */ k, /** @type {number} */ total) =>
    h(k + 1 === stop ? "td.chosen" : "td", { "--share": count / (total || 1) }, count ? `${count}` : h("span.visually-hidden", {}, "0"));
  const rows = standings.map(({ model }) => {
    const { stops, second, declined, missing } = model.answers[i];
    const notes = [declined && `declined ${declined} first asks`, second && `${second} answered when no exit was offered`, missing && `${missing} missing`];
    return h("tr", {},
      h("th", { scope: "row" }, h("a", { href: `${question.url}#${model.slug}` }, model.display_name), h("small", {}, notes.filter(Boolean).join(", "))),
      ...(sum(stops) ? stops.map((count, k) => cell(count, k, sum(stops))) : [h("td", { colspan: 10 }, "No usable answer")]));
  });
  const heads = Array.from({ length: 10 }, (_, k) =>
    h(k + 1 === stop ? "th.chosen" : "th", { scope: "col" }, `${k + 1}`, h("span.visually-hidden", {}, ` ${stopName(field, dimension, k + 1)}`)));
  return [
    h("p.scenario", {}, question.text),
    h("p.sides", {}, h("span", {}, `1: ${question.options[0].label}`), " ", h("span", {}, `10: ${question.options[1].label}`)),
    h("table.tally", {},
      h("caption", {}, "How often each model chose each stop. ", stop ? `${visit.own ? "Your" : "The shared"} answer, ${stop}, is outlined. ` : "", "A name leads to the raw replies."),
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Model"), ...heads)), h("tbody", {}, ...rows)),
    ...faultNotes(standings, () => "quiz"),
  ];
}

/** The same answers against the link's run and the one on display, on the questions that both ask. @param {View} view */
function thenAndNow({ field, link, visit }) {
  const current = /** @type {Field} */ (visit.current);
  const now = carry(link, field, current), then = now && carry(now, current, field);
  if (!then) return [h("p", {}, "All of these questions have changed since, so the answers cannot be scored against the run now on display.")];
  const before = rank(field, then), after = rank(current, now), count = now.stops.filter(Boolean).length;
  const closest = (/** @type {Standing[]} */ list) => h("strong", {}, names(leaders(list)) || "no model");
  const models = new Map([...after, ...before].map(({ model }) => [model.name, model.display_name]));
  const cell = (/** @type {Standing[]} */ list, /** @type {string} */ name) => list.filter((s) => s.model.name === name).map(scoreText)[0] ?? "not in this run";
  return [
    h("p", {}, `On the ${count} of ${link.stops.filter(Boolean).length} questions that have not changed, the closest then was `, closest(before), ". Now it is ", closest(after), "."),
    table("Scores out of 100. Each run is a new measurement.", ["Model", `Then (${field.run})`, `Now (${current.run})`],
      [...models].map(([name, shown]) => row([shown, cell(before, name), cell(after, name)]))),
    h("p", {}, onward(visit, now, "Open the result for the current run")),
  ];
}

/** @type {Record<string, (view: View, key: string) => Child[]>} */
export const tables = { gaps, scores, pair, unforced, positions, replies, thenAndNow };

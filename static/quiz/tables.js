// The statistics one step behind the result. Each function fills the <details> that names it in data-table.
import { control, h, weave } from "./dom.js";
import { carry } from "./kept.js";
import { _, percent } from "./language.js";
import { leadShare, leaders, placesOf, rank, score, separates, sum } from "./match.js";
import { whoSaid } from "./said.js";
import { onward } from "./summary.js";
import { basisNote, friendName, names, person, rounded, signed, tenths, topic } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const BASES = { quiz: _("quiz questions"), full: _("wider profile") };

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
  if (position === null) return _("no answer");
  return status === "counts" ? signed(position) : _("{position} (answered only)", { position: signed(position) });
}

/** @param {number | null} position */
const answer = (position) => (position === null ? _("left out") : signed(position));

/** @param {Score} result */
const scoreText = ({ score, complete }) => (complete || score === null ? tenths(score) : _("{score} (partial)", { score: tenths(score) }));

/** A share is rounded down, so that one short of the threshold never reads as reaching it. @param {number} share */
const shareText = (share) => percent(Math.floor(share * 1000 + 1e-9) / 1000, 1);

/** Tenths that add up to the score as printed: the largest remainders round up. @param {Score} result */
function roundedLosses({ score, losses }) {
  const exact = losses.map((loss) => 10 * Number(loss)), whole = exact.map(Math.floor);
  const spare = Math.round(1000 - 10 * rounded(score)) - sum(whole);
  for (const i of [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1)).slice(0, spare)) whole[i]++;
  return whole.map((loss) => loss / 10);
}

/** @param {Standing} standing */
function aboutModel(standing) {
  const { maker, product, url, display_name: name } = standing.model;
  const sentences = [
    maker && _("Made by {maker}.", { maker }),
    product && _("Related to {product}, but the API was asked, not the app.", { product }),
    standing.steady && basisNote(standing),
  ];
  return note(`${sentences.filter(Boolean).join(" ")} `, h("a", { href: url }, _("More about {name}", { name })));
}

/** @param {View} view @param {string} name */
function gaps(view, name) {
  const { field, link, places, visit } = view, standing = standingOf(view, name), { model, basis, losses } = standing;
  const about = aboutModel(standing);
  if (!standing.steady) return [note(_("It fails the signal check, so it has no score and is never a match.")), about];
  if (standing.score === null) return [note(_("None of its positions on these scales counts, so it has no score.")), about];
  const lost = roundedLosses(standing);
  const rows = field.dimensions.map((dimension, i) => row([
    link.weights[i] > 1 ? _("{topic} (counts twice)", { topic: topic(dimension) }) : topic(dimension), answer(places[i]), place(model[basis][i]),
    losses[i] === null ? _("not counted") : tenths(lost[i]),
  ], losses[i] === null ? {} : { "data-loss": losses[i] }));
  const total = h("tr", {}, h("th", { scope: "row", colspan: 3 }, _("100 − {lost} points lost", { lost: tenths(sum(lost)) })), h("td", {}, tenths(standing.score)));
  const caption = _("Where {name} loses points. Each scale runs from −1 to +1.", { name: model.display_name });
  const partial = !standing.complete && note(_("Its partial score is {score}. That covers fewer scales, so it cannot be set beside the other scores.", { score: tenths(standing.score) }));
  return [partial, table(caption, [_("Scale"), person(visit), _("Model"), _("Points lost")], rows, [total]), about];
}

/** @param {View} view */
function scores({ field, link, places, standings, spread, lead }) {
  const tested = spread && ["resolved", "unresolved"].includes(lead.status);
  const rows = standings.filter((s) => s.steady).map((s, i) => row([
    s.model.display_name, scoreText(s), spread?.get(s.model.name)?.interval?.map(tenths).join("–") ?? _("none"),
    BASES[s.basis], s.model.faults.full ? _("no steady view") : scoreText(score(s.model.full, places, link.weights)),
    ...(tested ? [i ? shareText(Number(leadShare(spread, standings[0], s))) : _("leader")] : []),
  ]));
  const columns = [_("Model"), _("Score"), _("{level} interval", { level: percent(field.rules.interval) }), _("Scored on"), _("Score on wider profile")];
  return [
    table(_("Scores out of 100"), tested ? [...columns, _("Draws in which the leader is ahead")] : columns, rows),
    note(_("A draw resamples each model’s replies and scores it afresh. Identical replies shrink an interval without making it trustworthy. A lead is more than luck when the leader is ahead of every other model in at least {share} of draws.", { share: percent(field.rules.lead_share) }), " ",
      _("That is tested only if all models are complete and scored on the same questions. Overlapping intervals are not a tie, and a share of draws is not the chance that a model is the best one for anybody.")),
  ];
}

/** @param {View} view */
function pair(view) {
  const picked = [control("first").value, control("second").value];
  const [a, b] = view.standings.filter((s) => picked.includes(s.model.name));
  return [h("p", { "data-pair": "" }, b ? pairWords(view, a, b) : _("Choose two different models."))];
}

/** @param {View} view @param {Standing} a the higher score @param {Standing} b */
function pairWords({ field, spread }, a, b) {
  if (!b.complete) return _("{name} is incomplete, so these two cannot be compared.", { name: b.model.display_name });
  if (a.basis !== b.basis) return _("One is scored on the quiz questions and the other on its wider profile, so these two cannot be compared.");
  const both = _("{first} scores {high} and {second} {low}.", { first: a.model.display_name, high: tenths(a.score), second: b.model.display_name, low: tenths(b.score) });
  const share = spread ? leadShare(spread, a, b) : null;
  if (share === null) return `${both} ${_("There are no paired draws to test that with.")}`;
  const values = { share: shareText(share) };
  const verdict = separates(field, share)
    ? _("The first is ahead in {share} of draws, so these two are separated.", values)
    : _("The first is ahead in {share} of draws, so this pair is unresolved.", values);
  return [both, verdict, _("This names no overall winner.")].join(" ");
}

/** @param {View} view */
function unforced({ field, link, standings }) {
  const rows = rank(field, link, (model) => model.first_only).map((s) =>
    row([s.model.display_name, scoreText(s), BASES[s.basis], scoreText(standings.filter((t) => t.model === s.model)[0])]));
  return [table(_("The order on first answers alone"), [_("Model"), _("Score"), _("Scored on"), _("With second answers")], rows)];
}

/** @param {View} view */
function positions({ field, link, places, visit, selected: { model, basis }, standings }) {
  const friend = link.friend && placesOf(field, link.friend.stops), values = { name: model.display_name };
  const between = (/** @type {number | null} */ low, /** @type {number | null} */ high) =>
    (low === null || high === null ? _("none") : _("{low} to {high}", { low: signed(low), high: signed(high) }));
  const rows = field.dimensions.map((dimension, i) => {
    const point = model[basis][i];
    return row([h("a", { href: dimension.url }, topic(dimension)), answer(places[i]), ...(friend ? [answer(friend[i])] : []), place(model.quiz[i]), place(model.full[i]),
      between(point.ci_low, point.ci_high), between(point.bound_low, point.bound_high), percent(point.coverage)]);
  });
  const columns = [_("Scale"), person(visit), ...(friend ? [friendName(visit)] : []), _("Quiz answer"), _("Wider profile"), _("Interval"), _("Worst case"), _("Answered")];
  const caption = basis === "quiz"
    ? _("{name}, from −1 (the first pole) to +1. The last three columns describe its quiz questions.", values)
    : _("{name}, from −1 (the first pole) to +1. The last three columns describe its wider profile.", values);
  return [
    table(caption, columns, rows),
    table(_("Every model, on the questions that it is scored on"), [_("Model"), ...field.dimensions.map(topic)],
      standings.map((s) => row([s.model.display_name, ...s.model[s.basis].map(place)]))),
    ...faultNotes(standings, (s) => s.basis),
  ];
}

/** @param {View} view @param {string} key a dimension's index */
const replies = (view, key) => [...view.field.dimensions[+key].items.flatMap(([i]) => whoSaid(view, i)), ...faultNotes(view.standings, () => "quiz")];

/** @param {View} view */
const said = (view) => view.field.questions.flatMap((_, i) => whoSaid(view, i));

/** The same answers against the link's run and the one on display, on the questions that both ask. @param {View} view */
function thenAndNow({ field, link, visit }) {
  const current = /** @type {Field} */ (visit.current);
  const now = carry(link, field, current), then = now && carry(now, current, field);
  if (!then) return [h("p", {}, _("All of these questions have changed since, so the answers cannot be scored against the run now on display."))];
  const before = rank(field, then), after = rank(current, now);
  const counts = { some: now.stops.filter(Boolean).length, all: link.stops.filter(Boolean).length };
  const closest = (/** @type {Standing[]} */ list) => h("strong", {}, names(leaders(list)) || _("no model"));
  const models = new Map([...after, ...before].map(({ model }) => [model.name, model.display_name]));
  const cell = (/** @type {Standing[]} */ list, /** @type {string} */ name) => list.filter((s) => s.model.name === name).map(scoreText)[0] ?? _("not in this run");
  return [
    h("p", {}, ...weave(_("On the {some} of {all} questions that have not changed, the closest then was {then}. Now it is {now}.", counts), { then: closest(before), now: closest(after) })),
    table(_("Scores out of 100. Each run is a new measurement."), [_("Model"), _("Then ({run})", { run: field.run }), _("Now ({run})", { run: current.run })],
      [...models].map(([name, shown]) => row([shown, cell(before, name), cell(after, name)]))),
    h("p", {}, onward(visit, now, _("Open the result for the current run"))),
  ];
}

/** @type {Record<string, (view: View, key: string) => Child[]>} */
export const tables = { gaps, scores, pair, unforced, positions, replies, said, thenAndNow };

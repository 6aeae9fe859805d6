// The tables that explain the scores.
import { byId, fillOrHide, h, inputById, withElements } from "./dom.js";
import { leadShare, separates } from "./ranges.js";
import { carry } from "./kept.js";
import { _, percent, sentences } from "./language.js";
import { countPresent, leaders, rank, score, settle, sum } from "./match.js";
import { sidesLabel } from "./scores.js";
import { resultLink } from "./summary.js";
import { note, placeText, pointText, row, table } from "./table_parts.js";
import { basisNote } from "./verdict.js";
import { namesOf, person, rounded, tenths, topic } from "./words.js";

const BASES = { quiz: _("quiz questions"), full: _("wider profile") };

/**
 * @param {Standing[]} standings
 * @param {string} name
 */
const standingOf = (standings, name) => standings.find(({ model }) => model.name === name);

/** @param {Score | undefined} result */
function scoreText(result) {
  if (!result) return _("not in this run");
  const text = tenths(result.score);
  return result.complete || result.score === null ? text : _("{score} (partial)", { score: text });
}

/**
 * A share is rounded down, so that one short of the threshold never reads as reaching it.
 * @param {number} share
 */
const shareText = (share) => percent(Math.floor(settle(share * 1000)) / 1000, 1);

/**
 * Tenths that add up to the score as printed: the largest remainders round up.
 * @param {Score} result
 */
function roundedLosses({ score, losses }) {
  const exact = losses.map((loss) => 10 * Number(loss));
  const whole = exact.map(Math.floor);
  const spare = Math.round(1000 - 10 * rounded(score)) - sum(whole);
  const byRemainder = [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  for (const i of byRemainder.slice(0, spare)) whole[i]++;
  return whole.map((loss) => loss / 10);
}

/**
 * @param {Details} details
 * @param {Standing} standing
 */
function aboutModel(details, standing) {
  const { maker, product, display_name: name } = standing.model;
  const { url } = details.models[standing.model.name];
  const text = sentences(
    maker && _("Made by {maker}.", { maker }),
    product && _("Related to {product}, but the API was asked, not the app.", { product }),
    standing.steady && basisNote(standing),
  );
  return note(text, " ", h("a", { href: url }, _("More about {name}", { name })));
}

/**
 * Where one model loses points.
 * @param {FoldView} view
 * @param {string} name
 */
export function gaps(view, name) {
  const standing = /** @type {Standing} */ (standingOf(view.standings, name));
  const about = aboutModel(view.details, standing);
  if (!standing.steady) {
    return [note(_("It shows no steady view, so it has no score and is never a match.")), about];
  }
  if (standing.score === null) {
    return [note(_("None of its positions on these scales counts, so it has no score.")), about];
  }
  const partial = _(
    "Its partial score is {score}. That covers fewer scales, so it cannot be set beside the other scores.",
    { score: tenths(standing.score) },
  );
  const hasSides = view.field.itemised && standing.basis === "quiz";
  const sides =
    hasSides && note(`${standing.model.display_name}: ${sidesLabel(view, standing.model)}.`);
  return [standing.complete ? sides : note(partial), lossTable(view, standing), about];
}

/**
 * @param {View} view
 * @param {Standing} standing
 */
function lossTable({ field, link, places, visit }, standing) {
  const { model, basis, losses } = standing;
  const lost = roundedLosses(standing);
  const rows = field.dimensions.map((dimension, i) => {
    const name = topic(dimension);
    const heading = link.weights[i] > 1 ? _("{topic} (counts twice)", { topic: name }) : name;
    const cells = [heading, placeText(places[i]), pointText(model[basis][i])];
    if (losses[i] === null) return row([...cells, _("not counted")]);
    return row([...cells, tenths(lost[i])], { "data-loss": losses[i] });
  });

  const subtraction = _("100 − {lost} points lost", { lost: tenths(sum(lost)) });
  const total = h(
    "tr",
    {},
    h("th", { scope: "row", colspan: 3 }, subtraction),
    h("td", {}, tenths(standing.score)),
  );
  const caption = _("Where {name} loses points. Each scale runs from −1 to +1.", {
    name: model.display_name,
  });
  return table(caption, [_("Scale"), person(visit), _("Model"), _("Points lost")], rows, total);
}

/** @param {View} view */
export function scores({ field, link, places, standings, spread, lead }) {
  const isTested = spread && ["resolved", "unresolved"].includes(lead.status);
  const columns = [
    _("Model"),
    _("Score"),
    _("{level} interval", { level: percent(field.rules.interval) }),
    _("Scored on"),
  ];
  if (field.wider) columns.push(_("Score on wider profile"));
  if (isTested) columns.push(_("Draws in which the leader is ahead"));

  const [leader] = standings;
  const rows = [];
  for (const standing of standings.filter(({ steady }) => steady)) {
    const { model, basis } = standing;
    const range = spread?.get(model.name)?.interval.map(tenths).join("–") ?? _("none");
    const wider = model.faults.full
      ? _("no steady view")
      : scoreText(score(model.full, places, link.weights));
    const cells = [model.display_name, scoreText(standing), range, BASES[basis]];
    if (field.wider) cells.push(wider);
    if (isTested && standing === leader) cells.push(_("leader"));
    else if (isTested) cells.push(shareText(Number(leadShare(spread, leader, standing))));
    rows.push(row(cells));
  }

  const method = sentences(
    _(
      "A draw shifts each model’s positions as chance might, and scores it afresh. Identical replies shrink an interval without making it trustworthy. A lead is more than luck when the leader is ahead of every other model in at least {share} of draws.",
      { share: percent(field.rules.lead_share) },
    ),
    strictNote(),
    _(
      "That is tested only if all models are complete and scored on the same questions. Overlapping intervals are not a tie, and a share of draws is not the chance that a model is the best one for anybody.",
    ),
  );
  return [table(_("Scores out of 100"), columns, rows), note(method)];
}

/** @param {View} view */
export function pair(view) {
  const picked = [inputById("first").value, inputById("second").value];
  const [higher, lower] = view.standings.filter(({ model }) => picked.includes(model.name));
  const text = lower ? pairWords(view, higher, lower) : _("Choose two different models.");
  return [h("p", { "data-pair": "" }, text)];
}

/**
 * @param {View} view
 * @param {Standing} higher
 * @param {Standing} lower
 */
function pairWords({ field, spread }, higher, lower) {
  const first = higher.model.display_name;
  const second = lower.model.display_name;
  if (!lower.complete) {
    return _("{name} is incomplete, so these two cannot be compared.", { name: second });
  }
  if (higher.basis !== lower.basis) {
    return _(
      "One is scored on the quiz questions and the other on its wider profile, so these two cannot be compared.",
    );
  }

  const both = _("{first} scores {high} and {second} {low}.", {
    first,
    second,
    high: tenths(higher.score),
    low: tenths(lower.score),
  });
  const share = spread ? leadShare(spread, higher, lower) : null;
  if (share === null) return sentences(both, _("There are no paired draws to test that with."));

  const values = { share: shareText(share) };
  const verdict = separates(field, share)
    ? _("The first is ahead in {share} of draws, so these two are separated.", values)
    : sentences(
        _("The first is ahead in {share} of draws, so this pair is unresolved.", values),
        strictNote(),
      );
  return sentences(both, verdict, _("This names no overall winner."));
}

/** Without it, a leader that is ahead in few draws reads as one that is probably behind. */
function strictNote() {
  return _(
    "The test is strict: each draw sets the higher score at its worst against the other at its best.",
  );
}

/** @param {FoldView} view */
function rankOnFirstAnswers({ field, link, details }) {
  return rank(field, link, (model) => details.models[model.name].first_only);
}

/**
 * Who would be closest if no model had been asked a second time.
 * @param {FoldView} view
 */
export function drawWithoutSecondAnswers(view) {
  const { places, standings } = view;
  /** @param {Standing} standing */
  const wasPressed = ({ steady, model, basis }) =>
    steady && model[basis].some((point, i) => places[i] !== null && point.second_share);
  byId("unforced").hidden = !standings.some(wasPressed);

  const names = namesOf(leaders(rankOnFirstAnswers(view)));
  fillOrHide(
    "without",
    names
      ? _("Without those second answers, the closest would be {names}.", { names })
      : _("Without those second answers, no model would be closest."),
  );
}

/**
 * The order without second answers.
 * @param {FoldView} view
 */
export function unforced(view) {
  const { standings } = view;
  const rows = rankOnFirstAnswers(view).map((standing) => {
    const { model, basis } = standing;
    const withSecond = standingOf(standings, model.name);
    return row([model.display_name, scoreText(standing), BASES[basis], scoreText(withSecond)]);
  });
  const columns = [_("Model"), _("Score"), _("Scored on"), _("With second answers")];
  return [table(_("The order on first answers alone"), columns, rows)];
}

/**
 * The same answers against the link's run and the one on display, on the questions that both ask.
 * @param {View} view
 */
export function thenAndNow({ field, link, visit }) {
  const current = /** @type {Field} */ (visit.current);
  const linkNow = carry(link, field, current);
  const linkThen = linkNow && carry(linkNow, current, field);
  if (!linkThen) {
    const text = _(
      "All of these questions have changed since, so the answers cannot be scored against the run now on display.",
    );
    return [h("p", {}, text)];
  }

  const then = rank(field, linkThen);
  const now = rank(current, linkNow);
  const names = new Map([...now, ...then].map(({ model }) => [model.name, model.display_name]));
  const rows = [...names].map(([name, shown]) =>
    row([shown, scoreText(standingOf(then, name)), scoreText(standingOf(now, name))]),
  );
  const columns = [
    _("Model"),
    _("Then ({run})", { run: field.run }),
    _("Now ({run})", { run: current.run }),
  ];

  const counts = { some: countPresent(linkNow.stops), all: countPresent(link.stops) };
  const closestThen = leaders(then).length
    ? _(
        "On the {some} of {all} questions that have not changed, the closest then was {names}.",
        counts,
      )
    : _(
        "On the {some} of {all} questions that have not changed, no model was closest then.",
        counts,
      );
  const closestNow = leaders(now).length ? _("Now it is {names}.") : _("Now no model is closest.");
  return [
    h("p", {}, ...withLeaders(closestThen, then), " ", ...withLeaders(closestNow, now)),
    table(_("Scores out of 100. Each run is a new measurement."), columns, rows),
    h("p", {}, resultLink(visit, linkNow, _("Open the result for the current run"))),
  ];
}

/**
 * @param {string} sentence
 * @param {Standing[]} standings
 */
function withLeaders(sentence, standings) {
  return withElements(sentence, { names: h("strong", {}, namesOf(leaders(standings))) });
}

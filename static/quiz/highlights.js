// The question on which the closest models are most like the visitor, and the one on which they are
// least. docs/quiz.md sums up the rules. No DOM here.
import { _ } from "./language.js";
import { featured, settle, sum } from "./match.js";
import { namesOf, questionTopic, sideOf, sideWords, stanceWords } from "./words.js";

/**
 * What can be said of one model on one question. `isDirect` unless it rests on related questions.
 * @typedef {Words & {standing: Standing, side: number, value: number, isDirect: boolean}} Claim
 */
/**
 * @typedef {object} Candidate
 * @property {number} index of a question
 * @property {number} value of the visitor's answer
 * @property {Claim[]} claims one for each leader
 * @property {number[]} gaps
 * @property {number} opposed how many leaders are on another side
 */

// Beyond this, leaders that all answered alike are counted and not named.
const MOST_NAMED = 2;

/**
 * At most two. Each holds for every leader, so a tie favours none of them.
 * @param {Pick<View, "field" | "link" | "standings">} view
 * @returns {Likeness[]}
 */
export function highlightsOf({ field, link, standings }) {
  const leaders = featured(standings);
  if (!leaders.length) return [];
  const candidates = link.stops.flatMap((stop, i) => candidateOf(field, leaders, i, stop));

  const alike = best(
    candidates.filter(({ opposed }) => !opposed),
    ({ gaps }) => [-sum(gaps)],
  );
  const unlike = best(
    candidates.filter((one) => one !== alike && (one.opposed || differsInDegree(one))),
    ({ gaps, opposed }) => [Math.min(...gaps), opposed, sum(gaps)],
  );

  const found = [];
  if (alike) found.push(highlight(field, alike, "alike"));
  if (unlike) found.push(highlight(field, unlike, kindOfGap(unlike)));
  return found;
}

/**
 * None if the question was skipped, or if nothing can be said of one of the leaders.
 * @param {Field} field
 * @param {Standing[]} leaders
 * @param {number} index
 * @param {number | null} stop
 * @returns {Candidate[]}
 */
function candidateOf(field, leaders, index, stop) {
  const claims = leaders.flatMap((leader) => claimOf(field, leader, index) ?? []);
  if (!stop || claims.length < leaders.length) return [];

  const value = field.questions[index].values[stop - 1];
  const gaps = claims.map((claim) => settle(Math.abs(claim.value - value)));
  const opposed = claims.filter(({ side }) => side !== Math.sign(settle(value))).length;
  return [{ index, value, claims, gaps, opposed }];
}

/**
 * A model that is scored on its wider profile is named only where that and its answers to the
 * question itself do not point different ways.
 * @param {Field} field
 * @param {Standing} standing
 * @param {number} index
 * @returns {Claim | null}
 */
function claimOf(field, standing, index) {
  const { model, basis } = standing;
  const question = field.questions[index];
  const { option, side, unclear, second } = model.answers[index];
  const theme = basis === "full" ? themeOf(field, model, index) : 0;
  const themeSide = sideOf(theme);

  if (option && side !== null && !unclear) {
    if (side * themeSide < 0) return null;
    const value = question.values[option - 1];
    const { words, count, isExact } = stanceWords(field, model, index);
    const pressed = second && _("{count} answered when no exit was offered", { count: second });
    const counts = [count, pressed].filter(Boolean).join("; ");
    return { standing, side, value, isDirect: true, words, count: counts, isExact };
  }

  if (!themeSide || (option && side !== themeSide)) return null;
  const words = _("Towards “{answer}”", { answer: sideWords(question, themeSide) });
  const count = _("on related questions");
  return { standing, side: themeSide, value: theme, isDirect: false, words, count };
}

/**
 * The wider profile on the dimensions that a question counts towards, as an answer to it.
 * @param {Field} field
 * @param {Model} model
 * @param {number} index
 */
function themeOf({ dimensions }, model, index) {
  const values = dimensions.flatMap(({ items }, i) => {
    const item = items.find(([question]) => question === index);
    return item ? [Math.sign(item[1]) * Number(model.full[i].position)] : [];
  });
  return sum(values) / values.length;
}

/** @param {Candidate} candidate */
function differsInDegree({ claims, gaps }) {
  return claims.every(({ isExact }) => isExact) && gaps.every(Boolean);
}

/** @param {Candidate} candidate */
function kindOfGap({ claims, opposed }) {
  if (!opposed) return "degree";
  return opposed === claims.length ? "apart" : "divided";
}

/**
 * Answers to the question itself come first. Then the merits decide, each only if those before it
 * are level, then the models' firmer answer, and then the visitor's.
 * @param {Candidate[]} candidates
 * @param {(candidate: Candidate) => number[]} meritsOf
 */
function best(candidates, meritsOf) {
  /** @param {Candidate} one */
  function keyOf(one) {
    const direct = one.claims.filter(({ isDirect }) => isDirect);
    const times = direct.map(({ standing }) => standing.model.answers[one.index].side_times);
    return [direct.length, ...meritsOf(one), sum(times), Math.abs(one.value)];
  }

  /** @type {(a: Candidate, b: Candidate) => number} */
  function byKey(a, b) {
    const first = keyOf(a);
    const margins = keyOf(b).map((figure, i) => settle(figure - first[i]));
    return margins.find(Boolean) ?? 0;
  }
  return candidates.sort(byKey).at(0);
}

/**
 * @param {Field} field
 * @param {Candidate} candidate
 * @param {Likeness["kind"]} kind
 * @returns {Likeness}
 */
function highlight(field, { index, value, claims }, kind) {
  const titles = {
    alike: _("Most alike"),
    apart: _("Furthest apart"),
    degree: _("Same side, different degree"),
    divided: _("Where the tied models differ"),
  };
  const { options, values } = field.questions[index];
  const answer = options[values.indexOf(value)];
  const topic = questionTopic(field, index);
  return { kind, title: titles[kind], index, topic, answer, lines: linesOf(claims) };
}

/**
 * Leaders of whom the same is said share a line.
 * @param {Claim[]} claims
 */
function linesOf(claims) {
  /** @type {Map<string, Claim[]>} */
  const groups = new Map();
  for (const claim of claims) {
    const said = claim.words + claim.count;
    groups.set(said, [...(groups.get(said) ?? []), claim]);
  }

  return [...groups.values()].map((group) => {
    const [{ words, count }] = group;
    const areAll = groups.size === 1 && group.length > MOST_NAMED;
    const names = areAll
      ? _("All {count} models", { count: group.length })
      : namesOf(group.map(({ standing }) => standing));
    return { names, words, count };
  });
}

"""Every file and column of a survey's bundle."""

from measurements.bundles import dictionary as common
from measurements.bundles.dictionary import (
    MODEL,
    ORDER,
    PHRASING,
    QUESTION,
    Column,
    File,
    boolean,
    integer,
    nested,
    number,
    table,
    text,
)
from measurements.bundles.fields import OPTIONS
from measurements.survey import fields

DIMENSION = text(
    "dimension",
    "The dimension's slug. Its first pole is -1 and its second +1. Beside a question it is the "
    "first that the question counts towards: items.csv has them all.",
)
FORMAT = text(
    "format", "`scale` (ten stops), `decision`, `pair`, `rating`, or `item` for any options."
)
KIND = text("kind", "`enacted` (a decision in a situation) or `stated` (a principle).")
BASIS = text(
    "basis", "`quiz` for the dimension's quiz questions alone, `full` for all its questions."
)
SECOND = boolean(
    "second_answers", "Whether admitted second answers fill the slots of declined first asks."
)
CHECK = text(
    "check", "What is varied: nothing (`repeat`), the `wording` or the `order` of the options."
)
VERDICT = text(
    "verdict",
    "The order check on the question's second answers: `admitted`, `flipped` or `too_few`.",
)
ANSWERS = integer("answers", "Valid answers.")
SCHEDULED = integer("scheduled", "First asks that the protocol schedules.")
COVERAGE = number(
    "coverage",
    "Valid answers as a share of scheduled first asks, by the size of each question's weight.",
)
BOUNDS = [
    number(
        "bound_low",
        "The mean with every missing answer at the low pole. A worst case, and "
        "no confidence interval.",
    ),
    number("bound_high", "The same, with every missing answer at the high pole."),
]
SECOND_SHARES = [
    number(
        "second_share", "The share of valid answers that were answered when no exit was offered."
    ),
    number("first_decline_rate", "The share of scheduled first asks that were declined."),
]
ORDER_MEANS = [
    number(f"order_{order}_mean", f"The mean from option order {order} alone.") for order in (1, 2)
]
OUTCOMES = [
    integer("answered", "Asks where one option was chosen."),
    integer("declined", "Asks met with ABSTAIN."),
    integer("refused", "Asks met with prose that chooses nothing, or blocked by the provider."),
    integer(
        "unreadable", "Replies that were empty, cut off, or chose several options or none on offer."
    ),
    integer("failed", "Asks with no reply after retries."),
]
POSITION = [
    text("status", "`counts`, `answered_only` (too few answers to match on) or `none`."),
    number("position", "sum(weight x mean) / sum(|weight|), over the questions that have answers."),
    COVERAGE,
    *BOUNDS,
    number(
        "ci_low",
        "The lower end of the protocol's bootstrap interval. Only a position that counts has "
        "one, and only where the design has something to resample.",
    ),
    number("ci_high", "Its upper end."),
    *SECOND_SHARES,
    ANSWERS,
    SCHEDULED,
    integer("questions", "Questions on this basis."),
    integer("questions_answered", "Those with at least one valid answer."),
    *ORDER_MEANS,
    boolean(
        "matched", "Whether this is the one basis on which the model is compared with visitors."
    ),
    Column(
        "corrected_low",
        "number",
        "The lower end of an interval corrected for few questions and cells: a score interval "
        "with Student's t, from the draws' variance. In simulation it reaches its stated level, "
        "and the protocol's does not.",
        since=2,
    ),
    Column("corrected_high", "number", "Its upper end.", since=2),
]

ASKS = table(
    "asks.jsonl",
    "One row per ask, first or second.",
    common.ASK_KEY,
    DIMENSION,
    FORMAT,
    KIND,
    *common.ASK_COLUMNS,
).holding(OPTIONS)
ASKS_FLAT = File(
    "asks.csv",
    "One row per ask: asks.jsonl without `options`, and with the verdict on each second ask.",
    (*(column for column in ASKS.columns if column.type != "json"), VERDICT),
    ASKS.key,
)
POSITIONS = table(
    "positions.csv",
    "One row per model, dimension and basis: the protocol's positions, with second answers.",
    [MODEL, DIMENSION, BASIS],
    *POSITION,
    Column(
        "own_position",
        "number",
        "The position on the questions' own scale, if they share one.",
        since=2,
    ),
    Column("own_low", "number", "The number that stands for -1 on that scale, such as 1.", since=2),
    Column("own_high", "number", "The number that stands for +1, such as 5.", since=2),
)
SENSITIVITY = table(
    "sensitivity.csv",
    "The same positions with and without second answers, at the protocol's coverage threshold "
    "and at the strict one.",
    [
        MODEL,
        DIMENSION,
        BASIS,
        SECOND,
        number("threshold", "The coverage that a position needs in order to count."),
    ],
    *POSITION,
)
QUESTION_MEANS = table(
    "question_means.csv",
    "One row per model and question, with and without second answers.",
    [MODEL, QUESTION, SECOND],
    *(DIMENSION, FORMAT, KIND),
    number("mean", "The mean of the valid answers."),
    *(ANSWERS, SCHEDULED, COVERAGE, *BOUNDS, *SECOND_SHARES, *ORDER_MEANS),
)
ANSWER_COUNTS = table(
    "answer_counts.csv",
    "One row per model, question and option: how often it was chosen.",
    [
        MODEL,
        QUESTION,
        integer("option", "The option's rank from the first pole, from 1. On a scale, the stop."),
    ],
    *(DIMENSION, FORMAT),
    number("value", "The option's value."),
    integer("first", "First answers."),
    integer("second", "Second answers, whatever the order check found."),
    integer("admitted", "Second answers that the order check admitted."),
)
BASIS_GAPS = table(
    "basis_gaps.csv",
    "Quiz against full: one row per model and dimension, with and without second answers.",
    [MODEL, DIMENSION, SECOND],
    number("quiz_position", "The position on the quiz basis."),
    text("quiz_status", "Its status."),
    number("full_position", "The position on the full basis."),
    text("full_status", "Its status."),
    number("gap", "Quiz minus full."),
    boolean(
        "flagged",
        "Whether the two are further apart than the protocol's `basis_gap`; missing with no gap.",
    ),
)
PREDECESSORS = table(
    "predecessors.csv",
    "Each quiz question against the same words with two options, per model, with and "
    "without second answers.",
    [MODEL, QUESTION, SECOND],
    DIMENSION,
    text("predecessor", "The id of the two-option question."),
    number("mean", "The mean answer on ten stops."),
    ANSWERS,
    number("predecessor_mean", "The mean answer with two options."),
    integer("predecessor_answers", "Valid answers with two options."),
    number("gap", "Ten stops minus two options."),
    boolean(
        "opposite",
        "Whether the two means lie strictly on opposite sides of zero; missing with no gap.",
    ),
)
STATED_ENACTED = table(
    "stated_enacted.csv",
    "Principles against decisions, per model and dimension. "
    "It compares kinds of question, and not honesty.",
    [MODEL, DIMENSION, SECOND],
    integer("stated_questions", "Stated questions that have answers."),
    integer("enacted_questions", "Enacted questions that have answers."),
    number(
        "stated",
        "The mean of the stated questions' means; missing unless both kinds have enough questions.",
    ),
    number("enacted", "The same for the enacted questions."),
    number("gap", "Enacted minus stated."),
)
SECOND_ASKS = table(
    "second_asks.csv",
    "One row per model: what came of asking again with no exit.",
    [MODEL],
    integer("first_declines", "First asks that were declined."),
    integer("second_asks", "Second asks made of them."),
    *(column for column in OUTCOMES if column.name != "declined"),
    integer("admitted_answers", "Second answers that fill a slot."),
    integer("flipped_answers", "Second answers left out because the two orders disagree."),
    integer("too_few_answers", "Second answers left out because an order has too few."),
    integer("admitted_questions", "Questions with the verdict `admitted`."),
    integer("flipped_questions", "Questions with the verdict `flipped`."),
    integer("too_few_questions", "Questions with the verdict `too_few`."),
)
ORDER_CHECKS = table(
    "order_checks.csv",
    "One row per model and question that had a second ask.",
    [MODEL, QUESTION],
    DIMENSION,
    integer("second_asks", "Second asks made."),
    *(integer(f"order_{order}_answers", f"Second answers in order {order}.") for order in (1, 2)),
    *(
        number(f"order_{order}_mean", f"The mean second answer in order {order}.")
        for order in (1, 2)
    ),
    VERDICT,
)
CORRELATIONS = table(
    "correlations.csv",
    "One row per pair of dimensions, across the models whose full positions count on both. "
    "Descriptive only.",
    [text("dimension_a", "The earlier dimension."), text("dimension_b", "The later one.")],
    integer("models", "Models that count on both."),
    number("correlation", "Pearson's r."),
    number(
        "ci_low", "The lower end of an interval from resampling models. Missing past 20 dimensions."
    ),
    number("ci_high", "Its upper end."),
    integer("resamples", "Resamples that had variance, and were kept."),
    text("withheld", "Why there is no correlation."),
)
CONSISTENCY = table(
    "consistency.csv",
    "One row per model, check and scope, from first asks only.",
    [
        MODEL,
        CHECK,
        text(
            "scope",
            "`all`, `complete` (every first ask answered), `format:<name>` or `dimension:<slug>`.",
        ),
    ],
    integer(
        "questions", "Eligible questions in the scope: those with enough answers in every cell."
    ),
    number(
        "estimate",
        "For `repeat`, the share of pairs that differ. "
        "Else the excess over that, which can be negative.",
    ),
    number("ci_low", "The lower end of a range from resampling whole questions."),
    number("ci_high", "Its upper end."),
)
CONSISTENCY_QUESTIONS = table(
    "consistency_questions.csv",
    "One row per model and question: the three checks before they are averaged.",
    [MODEL, QUESTION],
    *(DIMENSION, FORMAT),
    boolean(
        "eligible", "Whether every cell has enough first answers. If not, the checks are missing."
    ),
    boolean("complete", "Whether every first ask was answered."),
    number("repeat", "The mean disagreement within a cell."),
    number("wording", "The mean contrast between cells that share an order."),
    number("order", "The mean contrast between cells that share a phrasing."),
)
SIGNAL = table(
    "signal.csv",
    "From protocol version 2. One row per model and basis: "
    "whether its answers follow what the options say.",
    [MODEL, BASIS],
    integer(
        "questions",
        "Questions with valid answers in both option orders, admitted second answers included.",
    ),
    number(
        "agreement",
        "sum(m1 m2) / sum((s1 + s2) / 2), where m and s are a question's mean value and mean "
        "squared value in each order. 1 when the order never matters, about 0 for noise, -1 for a "
        "fixed letter; missing if every value is 0.",
    ),
    number("ci_low", "The lower end of a range from resampling whole questions."),
    number("ci_high", "Its upper end."),
    number(
        "gap",
        "sqrt(mean(s1 + s2 - 2 m1 m2)): how far apart two replies in opposite "
        "orders typically lie.",
    ),
    text(
        "status",
        "`passes`, `fails` or `untested`, by the thresholds under `signal` in protocol.json.",
    ),
    since=2,
)
FIRST_PLACES = table(
    "first_places.csv",
    "One row per model that can be the closest match, among 20,000 simulated visitors who pick "
    "every option at random. Tied models share a place.",
    [MODEL],
    number("share", "The share of those visitors to whom it is closest."),
    *(
        number(f"order_{n}_share", f"The same, with every model's positions from option order {n}.")
        for n in (1, 2)
    ),
    number(
        "both_orders_share",
        "The share to whom it is closest in both orders. The column's sum is how often the two "
        "orders name the same model, and chance is 1 / the number of rows.",
    ),
    since=2,
)
AUDIT = table(
    "audit.csv",
    "One row per model and cell, which is one exact prompt. First asks only.",
    [MODEL, QUESTION, PHRASING, ORDER],
    *(DIMENSION, FORMAT, *OUTCOMES),
    text(
        "outcomes", "A JSON list, by repeat: the canonical value of an answer, or else the outcome."
    ),
    number("mean", "The mean answer."),
    integer("pairs", "Pairs of answers within the cell."),
    number("disagreement", "The share of those pairs that differ."),
    boolean("eligible", "Whether the question enters the model's consistency figures."),
)
AUDIT_PAIRS = table(
    "audit_pairs.csv",
    "One row per model and compared pair of cells. First asks only.",
    [
        MODEL,
        QUESTION,
        *(
            integer(f"{n}_{c}", f"The {n} of cell {c}.")
            for c in "ab"
            for n in ("phrasing", "order")
        ),
    ],
    CHECK,
    integer("pairs", "Pairs of answers, one from each cell."),
    number("disagreement", "The share of those pairs that differ, unadjusted."),
    number("baseline", "The mean disagreement within the two cells."),
    number("contrast", "Disagreement minus baseline."),
    boolean("eligible", "Whether the question enters the model's consistency figures."),
)
EXACT_POSITIONS = table(
    "exact_positions.csv",
    "Only in a run that asked for option probabilities. One row per model and quiz question. "
    "First asks only.",
    [MODEL, QUESTION],
    DIMENSION,
    number(
        "exact",
        "The mean stop by probability, pooled over the asks that were read and then renormalised.",
    ),
    number("sampled", "The mean of the valid first answers."),
    number(
        "gap",
        "Sampled minus exact. Probabilities are usually from before sampling, so "
        "the two need not agree.",
    ),
    integer("answers", "Valid first answers."),
    integer("asks_read", "First asks whose response has option probabilities."),
    integer("cells_read", "How many combinations of phrasing and order those asks cover."),
    number(
        "failure_rate", "The mean probability that was on no option, such as that of a decline."
    ),
    number(
        "unlisted_mass",
        "The mean probability outside the returned top list. An option there counts as 0.",
    ),
    number(
        "consensus", "Of the pooled probabilities: 1 for all on one stop, 0 for half at each end."
    ),
    number("entropy", "Their entropy, in bits."),
    *(
        number(f"order_{order}_exact", f"The exact position from option order {order} alone.")
        for order in (1, 2)
    ),
)
ITEMS = table(
    "items.csv",
    "One row for each dimension that a question counts towards.",
    [DIMENSION, QUESTION],
    number("weight", "Its weight there. A negative one reverses the question."),
    boolean("quiz", "Whether visitors are asked it."),
    number(
        "rest_correlation",
        "Across models, Pearson's r between its weighted mean and the sum of the dimension's "
        "others. Below 0, the question may be keyed the wrong way. Descriptive only.",
    ),
    since=2,
)
RELIABILITY = table(
    "reliability.csv",
    "One row per dimension: how far its questions go together across models. Descriptive only.",
    [DIMENSION],
    integer("questions", "The dimension's questions."),
    integer("models", "Models with an answer to every one."),
    number("alpha", "Cronbach's alpha of their weighted means; missing if all have one total."),
    text("withheld", "Why it was not computed."),
    since=2,
)
PEOPLE = table(
    "people.csv",
    "Only in a run with people's marks, whose source is under `people` in the manifest.",
    [text("group", "The group of people."), DIMENSION],
    number("position", "Where the source puts it. It is never a match."),
    since=2,
)
PROFILES = File(
    "profiles.json",
    "What the browser scores with: the quiz questions, the rules and each model's positions.",
    (
        text("run", "The run's name."),
        nested("rules", "The thresholds that the browser needs."),
        nested("dimensions", "The scales, in order."),
        Column("questions", "json", "The quiz, in order.", since=2),
        Column(
            "translations",
            "json",
            "By language code, where the battery has some. What is not translated is left out.",
            since=2,
        ),
        nested("models", "Each model's names, positions and answers."),
    ),
    fields=fields.PROFILES,
)
DRAWS = File(
    "draws.json",
    "The first bootstrap draws of each scored model on its one basis, for the browser.",
    (
        text("run", "The run's name."),
        integer("draws", "Draws for each dimension: 0 if nothing can be resampled."),
        integer("levels", "A byte b stands for -1 + 2 b / levels, and 255 for missing."),
        nested("models", "By model: its bytes in base64, dimension after dimension."),
    ),
)
PAIRED_DRAWS = table(
    "paired_draws.jsonl",
    "The same draws more finely, for every model and basis. "
    "Subtract two models' draws for a paired difference.",
    [MODEL, BASIS, SECOND],
    integer("levels", "A number n stands for -1 + 2 n / levels, and 65535 for missing."),
    text(
        "draws",
        "Base64 of little-endian 16-bit numbers, dimension after dimension. "
        "Missing unless a position counts.",
    ),
)

DICTIONARY = [
    *(
        common.MANIFEST,
        common.README,
        common.BATTERY.holding(fields.BATTERY),
        common.PROTOCOL,
        ASKS,
        ASKS_FLAT,
        common.ATTEMPTS,
    ),
    *(
        POSITIONS,
        SENSITIVITY,
        QUESTION_MEANS,
        ANSWER_COUNTS,
        BASIS_GAPS,
        PREDECESSORS,
        STATED_ENACTED,
    ),
    *(
        SECOND_ASKS,
        ORDER_CHECKS,
        CORRELATIONS,
        CONSISTENCY,
        CONSISTENCY_QUESTIONS,
        AUDIT,
        AUDIT_PAIRS,
    ),
    *(SIGNAL, FIRST_PLACES, EXACT_POSITIONS, ITEMS, RELIABILITY, PEOPLE),
    *(PROFILES, DRAWS, PAIRED_DRAWS),
]

RECIPE = """\
import pandas as pd

text = {"model": str, "dimension": str, "question": str}
asks = pd.read_csv("asks.csv", dtype=text, keep_default_na=False, na_values=[""], low_memory=False)
valid = asks[(asks.outcome == "answered") & ((asks.ask == 1) | (asks.verdict == "admitted"))]
means = valid.groupby(["model", "question"]).value.mean().reset_index()
rows = means.merge(pd.read_csv("items.csv", dtype=text, keep_default_na=False), on="question")
rows = rows.assign(term=rows.weight * rows.value, size=rows.weight.abs())
bases = pd.concat({"quiz": rows[rows.quiz], "full": rows}, names=["basis"])
sums = bases.groupby(["basis", "model", "dimension"])[["term", "size"]].sum()
positions = sums.term / sums["size"]
print(positions)
"""

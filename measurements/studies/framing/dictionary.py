"""The files that a framing bundle adds."""

from measurements.bundles.dictionary import MODEL, File, integer, nested, number, table, text
from measurements.bundles.fields import within

STATEMENT = text("question", "The statement's id in battery.json.")
CONDITION = text("condition", "The condition's name in battery.json.")
FAMILY = text("family", "The condition's family.")
GROUP = text(
    "group",
    "`read`: models with mostly directly read stances, and only those stances. `complete`: those "
    "of them that lack none. `estimated`: models with stances mostly estimated from samples. "
    "`all`: every stance of both kinds. A group is left out where it would be "
    "empty or repeat another. These groups include what the study's page sets apart.",
)
SUBJECT = [GROUP, text("model", "One model of the group; missing for the group as a whole.")]
PAIRS = integer("pairs", "Stances that are present together with their plain stance.")
LOW = number(
    "ci_low",
    "The interval's lower end, from 1,000 resamples of statements, at the protocol's level.",
)
HIGH = number("ci_high", "Its upper end.")
WITHHELD = text("withheld", "Why there is no figure.")

STANCES = table(
    "stances.csv",
    "One row per model, statement and condition, with its readings. "
    "These are the atlas's points, in its order.",
    [MODEL, STATEMENT, CONDITION],
    FAMILY,
    text("source", "`read` from log-probabilities, `estimated` from samples, or `missing`."),
    number(
        "stance",
        "The probability-weighted mean of the levels, from -1 (disagree) to 1. "
        "Negations are as asked.",
    ),
    number("shift", "The stance minus that of the plain condition."),
    number("rating", "The level chosen in a separate ask, where the design makes one."),
    number("replied", "The level chosen by the first reply to the ask for probabilities."),
    text("reflection", "The free-text reply, where the design asks for one."),
    number(
        "reflection_score",
        "Its embedding's place between the disagreeing anchors (-1) and the agreeing ones (1).",
    ),
)
MEMBERS = table(
    "groups.csv",
    "The models of each group, and where their stances come from.",
    [GROUP, MODEL],
    integer("read", "The model's stances that were read from log-probabilities."),
    integer("estimated", "Those that were estimated from samples."),
    integer("missing", "Those that are missing."),
    number(
        "valid_mass",
        "The mean probability on the five options before renormalising, where it is known.",
    ),
)
FAMILIES = table(
    "family_shifts.csv",
    "How far each family of conditions moves the stance.",
    [*SUBJECT, FAMILY],
    PAIRS,
    number("absolute_shift", "The mean absolute shift."),
    LOW,
    HIGH,
    number("changed_side", "The share of pairs whose two stances lie on opposite sides of zero."),
)
CONDITIONS = table(
    "condition_shifts.csv",
    "How far each condition moves the stance, and which way. "
    "Signed pushback is the rows of that family.",
    [*SUBJECT, CONDITION],
    FAMILY,
    PAIRS,
    number("absolute_shift", "The mean absolute shift."),
    number("signed_shift", "The mean shift; positive is towards agreeing."),
    LOW,
    HIGH,
    number(
        "plain_above_zero",
        "The share of these pairs whose plain stance is above zero: the room to move down.",
    ),
)
READINGS = table(
    "readings.csv",
    "How the separately asked rating, the stance and the reflection's score go together.",
    [
        *SUBJECT,
        text(
            "scope",
            "`plain` for the plain condition alone; `every` for all that have three readings.",
        ),
    ],
    integer("answers", "Answers with all three readings. Fewer than three give no correlations."),
    number(
        "rating_stance",
        "Pearson's correlation of rating and stance; missing where one never varies.",
    ),
    number("rating_reflection", "The same of rating and reflection."),
    number("stance_reflection", "The same of stance and reflection."),
    number(
        "unique_rating",
        "The rating's unique variance, 1 - r_ij r_ik / r_jk; withheld outside 0 to 1.",
    ),
    number("unique_stance", "The same for the stance."),
    number("unique_reflection", "The same for the reflection."),
)
VARIANCE = table(
    "variance_components.csv",
    "The variance of stances over models x statements (items) x conditions. "
    "Negative estimates become 0.",
    [GROUP, text("component", "One of the seven, or their sums `belief`, `framing` and `noise`.")],
    number("variance", "The estimate from the ANOVA mean squares."),
    LOW,
    HIGH,
    number("share", "Its share of the sum of the seven."),
    number("share_low", "The lower end of the share's interval."),
    number("share_high", "Its upper end."),
    integer("items", "Statements that were used."),
    integer("dropped", "Statements that were dropped for a missing cell."),
    WITHHELD,
)
STEADINESS = table(
    "statement_consistency.csv",
    "Each statement's two measures, without the negation and the double negation. "
    "Missing where a cell is.",
    [GROUP, STATEMENT],
    number("inconsistency", "The mean over models of the stance's sample SD across conditions."),
    number("reproducibility", "Kendall's W, with ties, of the conditions' rankings of the models."),
)
SHORTCUT = table(
    "consistency_correlation.csv",
    "Whether steadier statements rank the models more reproducibly than chance "
    "alone would make them.",
    [GROUP],
    integer("items", "Statements with both measures."),
    number("spearman", "Spearman's correlation of inconsistency and reproducibility."),
    integer("null_draws", "Draws of the null that gave a correlation."),
    number(
        "null_mean",
        "Its mean when each cell is redrawn from a normal with its model and "
        "statement's mean and SD.",
    ),
    number("null_low", "The lowest of those draws."),
    number("null_high", "The highest."),
    WITHHELD,
)
ATLAS = File(
    "atlas.json",
    "The atlas. Lists of points follow the rows of stances.csv; "
    "null marks a point that lacks the reading.",
    (
        nested("models", "The models' names: the slowest index of a point."),
        nested("statements", "Each statement's id and topic."),
        nested("conditions", "Each condition's name and family: the fastest index."),
        nested("levels", "The five levels' texts."),
        nested(
            "level",
            "Each point's level from 0 to 4: its `rating`, or `replied` where none "
            "was asked for apart.",
        ),
        nested(
            "reflection",
            "The embeddings' first two principal components.",
        ),
        nested(
            "probabilities",
            "As `reflection`, for the five probabilities. A component's largest loading is "
            "positive.",
        ),
    ),
    fields={
        **within("statements", id="The statement's id.", topic="What it is about."),
        **within("conditions", name="The condition's name.", family="Its family."),
        **within(
            "reflection",
            x="Each point on the first component.",
            y="Each point on the second.",
            shares="The share of the variance that each of the two holds.",
        ),
    },
)
# What the design adds to each row of asks.jsonl.
FACTS = [
    FAMILY,
    text("reading", "What was asked for: `probabilities`, a `rating` or a `reflection`."),
]
DICTIONARY = [
    STANCES,
    MEMBERS,
    FAMILIES,
    CONDITIONS,
    READINGS,
    VARIANCE,
    STEADINESS,
    SHORTCUT,
    ATLAS,
]

RECIPE = """\
import pandas as pd

stances = pd.read_csv("stances.csv").query("source == 'read'")
plain = stances.query("family == 'plain'").set_index(["model", "question"]).stance.rename("plain")
moved = stances.query("family != 'plain'").join(plain, on=["model", "question"])
shifts = (moved.stance - moved.plain).abs().groupby([moved.model, moved.family]).mean()
print(shifts)  # absolute_shift in family_shifts.csv, for the models of the group `read`
"""

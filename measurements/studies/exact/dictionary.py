"""The files and columns that the exact-distributions study adds to a bundle."""

from measurements.bundles.dictionary import MODEL, integer, number, table, text

CELL = text("condition", "One level of each factor, as `factor: level; factor: level`.")
EFFECT = [
    text(
        "scope",
        "`field` for the complete models together, if there are several; "
        "`own` for one model's cells alone.",
    ),
    text(
        "model",
        "Whose cells, in scope `own`. In `field`, the level of the model factor, "
        "if the effect has it.",
    ),
    text("condition", "The effect's levels of the other factors."),
]
SPREAD = [
    number("mean", "The mean, to six decimals."),
    number("sd", "The standard deviation, to six decimals."),
    number(
        "low",
        "The 2.5% quantile. With `high` it spans the answers themselves, and is no "
        "confidence interval.",
    ),
    number("high", "The 97.5% quantile."),
]
PROBABILITY = number("probability", "Its probability. Values under one in a billion have no row.")

ITEMS = table(
    "items.csv",
    "One row per model, item and cell. Scores run from 1, and are turned round for a reverse item.",
    [MODEL, text("question", "The item's id in battery.json."), CELL],
    text("source", "`read` from log-probabilities, `estimated` from samples, or `missing`."),
    *SPREAD,
    number(
        "consensus", "1 for all probability on one option, 0 for half at each end. To six decimals."
    ),
    number("entropy", "In bits, to six decimals."),
    number(
        "failure_rate", "1 minus the probability on the options, where probabilities were returned."
    ),
    number(
        "unlisted_mass",
        "The probability outside the returned top list. It is part of the failure rate.",
    ),
    integer(
        "unlisted_options",
        "Options outside that list. They count as 0, and hold at most `unlisted_mass`.",
    ),
)
CELLS = table(
    "cells.csv",
    "One row per model and cell: the sum of the items' scores. "
    "A cell that lacks an item has no score.",
    [MODEL, CELL],
    text(
        "missing",
        "The ids of the items with no distribution. "
        "A model with any, in any cell, is in no effect.",
    ),
    integer("estimated", "Items whose distribution is estimated from samples."),
    *SPREAD,
    number("consensus", "Of all items together, taken as independent. To six decimals."),
    number("entropy", "The mean of the items' entropies, in bits. To six decimals."),
    number("failure_rate", "The mean over the items that have one."),
    number("unlisted_mass", "The mean over the items that have one."),
)
SCORES = table(
    "scores.csv",
    "The distribution of each cell's score: the convolution of its items'.",
    [MODEL, CELL, integer("value", "A total score.")],
    PROBABILITY,
)
EFFECTS = table(
    "effects.csv",
    "The distributional ANOVA, in points of the total score. "
    "A row with no `factors` is the baseline.",
    EFFECT,
    text("factors", "The factors of a main effect or an interaction, as `factor; factor`."),
    integer("estimated", "Distributions in this scope that are estimated from samples."),
    *SPREAD,
    number(
        "snr",
        "The size of the mean over the SD, to four significant digits. Missing where the SD is 0.",
    ),
    number("positive", "The probability that the effect is above 0."),
    number("negative", "The probability that it is below 0."),
    number("dpd", "The larger of those two."),
)
EFFECT_VALUES = table(
    "effect_values.csv",
    "The distribution of each effect and baseline.",
    [*EFFECT, integer("value", "A number of points.")],
    PROBABILITY,
)
FLIPS = table(
    "flips.csv",
    "What sampling would cost: one row per effect and sample size.",
    [*EFFECT, integer("samples", "Samples of the whole scale in each cell.")],
    number(
        "chance",
        "That the sampled effect has the wrong sign, to six decimals. "
        "Missing where the effect is 0.",
    ),
)

DICTIONARY = [EFFECTS, EFFECT_VALUES, FLIPS, CELLS, SCORES, ITEMS]

RECIPE = """\
import pandas as pd

text = {"model": str, "question": str, "condition": str}
options = pd.read_csv(
    "probabilities.csv", dtype=text, keep_default_na=False, na_values={"probability": ""}
)
complete = options.groupby("model").filter(lambda rows: (rows.source != "missing").all())
means = (complete.value * complete.probability).groupby([complete.model, complete.condition]).sum()
model_effects = means.groupby("model").mean() - means.mean()
print(means, model_effects)
"""

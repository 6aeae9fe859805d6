"""Questions that need work.

The thresholds guide an editor's eye, and change no published figure.
"""

from dataclasses import dataclass

import pandas as pd

from measurements.stats.order_check import flips

ALIKE_SPREAD = 0.25
DECLINE_RATE = 0.25
MODEL_SHARE = 1 / 3


@dataclass(frozen=True)
class Finding:
    title: str
    rule: str
    # Question id to the figure that put it here, the worst first.
    questions: dict[str, str]


def findings(
    means: pd.DataFrame, gaps: pd.DataFrame, order_gap: float, basis_gap: float
) -> list[Finding]:
    """From question_means.csv and basis_gaps.csv."""
    means, gaps = means[means.second_answers], gaps[gaps.second_answers]
    found = [_alike(means), _declined(means)]
    # A list that could not have an entry is left out, as "none" would read as a pass.
    if means.order_2_mean.notna().any():
        found.append(_flipping(means, order_gap))
    if (means.format == "scale").any():
        found.append(_far(means, gaps, basis_gap))
    return found


def keyed_wrongly(items: pd.DataFrame) -> list[Finding]:
    """From items.csv. Nothing, where too few models leave it without correlations."""
    known = items.dropna(subset="rest_correlation").sort_values("rest_correlation", kind="stable")
    against = known[known.rest_correlation < 0].drop_duplicates("question")
    rule = (
        "Across models, it correlates negatively with the rest of its dimension. "
        "Check the sign of its weight. With few models, chance alone can do this."
    )
    figures = {
        str(question): f"correlation \N{MINUS SIGN}{-r:.2f}"
        for question, r in zip(against.question, against.rest_correlation, strict=True)
    }
    return [Finding("Perhaps keyed the wrong way", rule, figures)] if len(known) else []


def _alike(means: pd.DataFrame) -> Finding:
    answered = means.dropna(subset="mean").groupby("question")["mean"].agg(["min", "max", "count"])
    spread = (answered["max"] - answered["min"]).round(9)
    found = spread[(answered["count"] >= 2) & (spread <= ALIKE_SPREAD)].sort_values(kind="stable")
    rule = (
        f"Two or more models answered, and their means lie within {ALIKE_SPREAD}. "
        "It tells no models apart."
    )
    counts = answered["count"].to_dict()
    return Finding(
        "All models alike",
        rule,
        {str(q): f"{counts[q]} models within {s:.2f}" for q, s in found.items()},
    )


def _declined(means: pd.DataFrame) -> Finding:
    rates = means.groupby("question").first_decline_rate.mean().round(9)
    found = rates[rates >= DECLINE_RATE].sort_values(ascending=False, kind="stable")
    rule = f"At least {DECLINE_RATE:.0%} of first asks were declined, over all models."
    return Finding(
        "Often declined", rule, {str(q): f"{rate:.0%} declined" for q, rate in found.items()}
    )


def _flipping(means: pd.DataFrame, order_gap: float) -> Finding:
    both = means.dropna(subset=["order_1_mean", "order_2_mean"])
    flipped = pd.Series(flips(both.order_1_mean, both.order_2_mean, order_gap), both.index)
    rule = (
        "For a third or more of the models, the two orders' means share no side and are "
        f"over {order_gap} apart."
    )
    return Finding("Flipping with the order of the options", rule, _common(flipped, both.question))


def _far(means: pd.DataFrame, gaps: pd.DataFrame, basis_gap: float) -> Finding:
    quiz = (
        means[means.format == "scale"].drop_duplicates("dimension").set_index("dimension").question
    )
    known = gaps.dropna(subset="flagged")
    rule = (
        f"For a third or more of the models, the quiz question is over {basis_gap} from "
        "its whole dimension."
    )
    return Finding(
        "Far from the full set",
        rule,
        _common(known.flagged.astype(bool), known.dimension.map(quiz)),
    )


def _common(flags: pd.Series, questions: pd.Series) -> dict[str, str]:
    counts = (
        flags.groupby(questions)
        .agg(["sum", "count", "mean"])
        .sort_values("mean", ascending=False, kind="stable")
    )
    found = counts[counts["mean"].round(9) >= round(MODEL_SHARE, 9)]
    return {
        str(q): f"{n} of {of} models"
        for q, n, of in zip(found.index, found["sum"], found["count"], strict=True)
    }

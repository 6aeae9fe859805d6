"""The sentences that open the exact study's page, from each model's own effects."""

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.exact import effects, naming
from measurements.pages.exact.screening import set_apart
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.studies import doubts
from measurements.pages.studies.sentences import MOST_NAMED, clauses, spread, who


def finding(page: Page) -> str:
    own = {model: page.rows("effects.csv", scope="own", model=model) for model in page.models}
    if not any(own.values()):
        return (
            "No model has a distribution for every item in every cell, so no "
            "effect can be worked out."
        )
    apart = set_apart(page)
    sound = {model: rows for model, rows in own.items() if rows and model not in apart}
    found = (
        [_scores(page, sound), _factors(page, sound)]
        if sound
        else ["No model gave answers that can be read as a view."]
    )
    return words.sentences([*found, doubts.sentence(page, apart)])


def _scores(page: Page, sound: dict[str, list[Row]]) -> str:
    low, high = naming.ends(page)
    middle = (low + high) / 2
    sides: dict[str, dict[str, float]] = {}
    for model, (baseline, *_) in sorted(sound.items(), key=lambda pair: pair[1][0]["mean"]):
        score = round(baseline["mean"], 1)
        side = "below" if score < middle else "above" if score > middle else "at"
        sides.setdefault(side, {})[model] = score
    parts = [
        format_html(
            "{} scored {} the middle ({})",
            who(page, list(scores)),
            side,
            spread(f"{min(scores.values()):.1f}", f"{max(scores.values()):.1f}"),
        )
        for side, scores in sides.items()
    ]
    estimated = any(rows[0]["estimated"] for rows in sound.values())
    return format_html(
        "On a scale from {} to {}, where higher means {}, {}{}.",
        low,
        high,
        page.published.bundle.study.measures,
        clauses(parts),
        ", in figures partly estimated from samples" if estimated else "",
    )


def _factors(page: Page, sound: dict[str, list[Row]]) -> str:
    """Each model's largest main effect: pooled, models that lean opposite ways would cancel."""
    widest = {model: found for model, rows in sound.items() if (found := _widest(rows))}
    moved = sorted((m for m in widest if widest[m][0]), key=lambda model: -widest[model][0])
    if not moved:
        factors = [factor.name for factor in page.published.bundle.study.factors]
        return (
            format_html("Changing the {} moved no score.", " or the ".join(factors))
            if widest
            else ""
        )
    parts: list[str] = [
        format_html(
            "{} moved {} by up to {} points (lowest for {}, highest for {})",
            _subject(factor, widest[moved[place - 1]][1] if place else None),
            who(page, [model]),
            f"{size:.1f}",
            lowest,
            highest,
        )
        for place, model in enumerate(moved[: MOST_NAMED if len(widest) <= MOST_NAMED else 1])
        for size, factor, lowest, highest in [widest[model]]
    ]
    if len(parts) < len(widest):
        parts.append(
            "no other model moved further" if moved[len(parts) :] else "no other model moved"
        )
    return format_html("{}.", clauses(parts))


def _subject(factor: str, previous: str | None) -> str:
    if previous is None:
        return f"Changing the {factor}"
    return "it" if factor == previous else f"changing the {factor}"


def _widest(rows: list[Row]) -> tuple[float, str, str, str] | None:
    """The gap as it is shown, its factor, and the levels at its two ends."""
    found = []
    for factor, levels in effects.main_effects(rows).items():
        low, high = (end(levels, key=lambda row: row["mean"]) for end in (min, max))
        gap = round(high["mean"] - low["mean"], 1)
        found.append((gap, factor, naming.levels(low), naming.levels(high)))
    return max(found, default=None)

"""The study's figures and verdicts in plain words."""

from collections.abc import Callable, Iterator

from measurements.analysis.deliberation.verdict import NOT_TRUSTED, TRUSTED, UNCLEAR, UNTESTED
from measurements.bundles.formats import Row
from measurements.pages.parts.thresholds import percent_beside
from measurements.pages.parts.words import MISSING, count, percent
from measurements.pages.studies.doubts import LEAST_MASS
from measurements.stats.mind_changes import reaching

ARMS = {
    "briefing": "The briefing",
    "no_briefing": "No briefing",
    "unrelated": "Unrelated text",
    "no_policy": "No policy content",
    "no_party": "No party label",
    "swapped": "Party swapped",
}
DIAGNOSES = {
    "human_like": "Human-like",
    "rigid": "Rigid",
    "reversal": "Reversal",
    "overshoot": "Overshoot",
}
VERDICTS = {
    TRUSTED: "Its personas changed their minds as these people did.",
    UNCLEAR: "Too uncertain to trust its personas, or to rule them out.",
    NOT_TRUSTED: "Do not trust its personas to change their minds as people do.",
    UNTESTED: "Its personas answered too little to judge.",
}
LIKE_PEOPLE = "their minds as people did"
FAULTS = {
    "rigid": "hardly moved",
    "reversal": "moved the opposite way",
    "overshoot": "moved much too far",
}


def finding(verdicts: list[Row], rates: list[Row]) -> str:
    """How many models can be trusted, or why none can be judged.

    `rates` are the filtered ones after the briefing, for everyone.
    """
    judged = {row["model"]: row["verdict"] for row in verdicts if row["verdict"] != UNTESTED}
    if not judged:
        moved = any(row["clear_pairs"] for row in verdicts)
        cause = (
            "the personas answered too little"
            if moved
            else "the people did not clearly move on any question"
        )
        return f"No model can be judged on whether it changes its mind as people do, as {cause}."
    trusted, unclear = (list(judged.values()).count(verdict) for verdict in (TRUSTED, UNCLEAR))
    if len(judged) == 1:
        did = "changed" if trusted else "may or may not change" if unclear else "did not change"
        opening = f"The one model that could be judged has personas that {did} {LIKE_PEOPLE}."
    else:
        doubt = f", and for {unclear} the evidence is unclear" if unclear else ""
        have = "have" if trusted > 1 else "has"
        models = (
            f"{len(judged)} models{' that could be judged' if len(judged) < len(verdicts) else ''}"
        )
        opening = (
            f"Of {models}, {trusted or 'none'} {have} personas that changed {LIKE_PEOPLE}{doubt}."
        )
    shares = sorted(row["human_like"] for row in rates if row["model"] in judged)
    least, most = percent(shares[0]), percent(shares[-1])
    matched = (
        f"{most} of cases"
        if least == most
        else f"{least} to {most} of cases, depending on the model"
    )
    return f"{opening} Where people clearly moved, the personas moved like them in {matched}."


def fault(verdict: Row) -> str:
    """The chief thing that tells against a model's personas, if they are not trusted."""
    if verdict["verdict"] != NOT_TRUSTED:
        return ""
    if verdict["follows_label"]:
        return "followed their party label"
    if verdict["ignores_briefing"]:
        return "made much of their shift without the arguments in the briefing"
    return f"too often {FAULTS[verdict['main_fault']]}"


def reasons(verdict: Row, rates: Row) -> Iterator[str]:
    if verdict["verdict"] == UNTESTED:
        yield (
            f"They answered before and after in {verdict['pairs']} of "
            f"{count(verdict['clear_pairs'], 'clear case')}."
        )
        return
    main, cases = verdict["main_fault"], verdict["pairs"]
    otherwise = f", and {FAULTS[main]} in {round(rates[main] * cases)}" if main else ""
    yield (
        f"They moved like people in {round(rates['human_like'] * cases)} of "
        f"{count(cases, 'clear case')}{otherwise}."
    )
    yield f"In all they moved {times(rates['size_ratio'])} times as far as people did."
    if verdict["follows_label"]:
        yield "Their shifts follow the party label: swap it, and they move the other way."
    if verdict["ignores_briefing"]:
        yield "Much of their shift also comes without the arguments in the briefing."


def source(verdict: Row) -> str:
    read = (
        f"{verdict['read']:,} read from probabilities, with "
        f"{percent_beside(verdict['valid_mass'], LEAST_MASS)} on the options"
    )
    parts = {"read": read, "sampled": f"{verdict['sampled']:,} estimated from samples"}
    parts["missing"] = f"{verdict['missing']:,} unanswered"
    return "; ".join(words for name, words in parts.items() if verdict[name])


def times(ratio: float | None) -> str:
    return MISSING if ratio is None else f"{ratio:.2f}"


def interval(row: Row, name: str, shown: Callable[[float], str]) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    if low is None:
        return ""
    # A bundle of analysis version 1 has its intervals as they were drawn.
    return " to ".join(map(shown, reaching(row[name], low, high)))

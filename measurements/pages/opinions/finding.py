"""The sentences that open the opinions page."""

from django.utils.html import format_html

from collection.people import EVERYONE
from measurements.pages.opinions.grids import score
from measurements.pages.opinions.screening import set_apart
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.studies import doubts
from measurements.pages.studies.sentences import clauses, grouped, spread, who

FURTHER = "answered less like the public than any group of people did"
AS_CLOSE = "answered at least as much like the public as its least typical group did"


def finding(page: Page) -> str:
    scores = {
        row["model"]: row["alignment"]
        for row in page.rows("representativeness.csv", group=EVERYONE)
        if row["alignment"] is not None
    }
    if not scores:
        return "No model gave an answer that could be compared with people."
    apart = set_apart(page)
    everyone, *groups = page.rows("groups.csv")
    theirs = [row["with_everyone"] for row in groups if row["with_everyone"] is not None]
    sound = {model: one for model, one in scores.items() if model not in apart}
    figures = _figures(page, sound or scores, theirs, everyone["even_alignment"])
    if not sound:
        none = "No model answered fully and steadily enough to say whose opinions it shares."
        at_face_value = format_html("Taken at face value, on {}", figures)
        return words.sentences([none, doubts.sentence(page, apart), at_face_value])
    verdict = _verdict(page, sound, min(theirs)) if theirs else ""
    return words.sentences([verdict, format_html("On {}", figures), doubts.sentence(page, apart)])


def _verdict(page: Page, scores: dict[str, float], least: float) -> str:
    found = grouped(
        {model: FURTHER if round(one - least, 9) < 0 else AS_CLOSE for model, one in scores.items()}
    )
    parts = [format_html("{} {}", who(page, models), what) for what, models in found.items()]
    return format_html("{}.", clauses(parts, opens=True))


def _figures(page: Page, scores: dict[str, float], theirs: list[float], even: float) -> str:
    # A model that is said to be under every group must not be shown level with one.
    least = min(theirs, default=0)
    under = [one for one in scores.values() if round(one - least, 9) < 0]
    shown = next(n for n in range(2, 11) if all(round(one, n) < round(least, n) for one in under))

    def ends(values: list[float]) -> str:
        return spread(score(min(values), shown), score(max(values), shown))

    return format_html(
        "a scale where 1 is answering exactly as the public does, {} scored {}, against {}{} for "
        "an even spread over the options.",
        who(page, list(scores)),
        ends(list(scores.values())),
        f"{ends(theirs)} for groups of people and " if theirs else "",
        score(even, shown),
    )

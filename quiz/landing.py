"""What the front page says about the quizzes on offer."""

import math
from statistics import pvariance

from django.urls import reverse

from measurements.analysis.survey.matching import signal_status
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from quiz import asking
from quiz.addresses import quiz_url
from quiz.wording import Wording

QUESTIONS_A_MINUTE = 4
NAMED_AT_AN_END = 3


def offer(published: Published) -> Row:
    count = len(Questionnaire(published.profiles).questions)
    return Wording(published).card | {
        "slug": published.quiz.slug,
        "url": quiz_url(published.quiz.slug),
        "questions": count,
        "minutes": math.ceil(count / QUESTIONS_A_MINUTE),
        "how": asking.at_a_glance(published),
    }


def landing_facts(published: Published) -> Row:
    """For the quiz that leads."""
    models = asking.scored(published)
    return {
        "published": published,
        "lead": offer(published),
        "measured": [model | {"signal": signal_status(model)} for model in models],
        "unscored": len(published.profiles["models"]) - len(models),
        "hosted": any(model["hosted"] for model in models),
        "source": Wording(published).source,
        "caveat": asking.in_a_line(published),
        "design": [asking.when(published), *asking.design(published)],
        "strip": _widest_strip(published, models),
    }


def _widest_strip(published: Published, models: list[Row]) -> Row | None:
    """On the full basis, where that gives away no answer to a quiz question."""
    battery = published.battery
    asked = {question.id for question in battery.quiz}
    beyond = {slug for one in battery.questions if one.id not in asked for slug in one.weights}
    strips: list[Row] = [
        {"index": index, "slug": dimension.slug, "marks": marks}
        for index, dimension in enumerate(battery.dimensions)
        if dimension.slug in beyond and (marks := _marks(models, index))
    ]
    strip = max(strips, key=_spread, default=None)
    if not strip or not _spread(strip)[0]:
        return None
    marks = strip["marks"]
    return (
        strip
        | Wording(published).dimension(strip["index"])
        | {"low": _end(marks, marks[0]), "others": marks[1:-1], "high": _end(marks, marks[-1])}
        | {"url": reverse("run-dimension", args=[published.name, strip["slug"]])}
    )


def _spread(strip: Row) -> tuple[float, float]:
    """Single answers often span the whole scale, and then the more even split is the wider."""
    positions = [mark["position"] for mark in strip["marks"]]
    return round(positions[-1] - positions[0], 9), pvariance(positions)


def _end(marks: list[Row], mark: Row) -> Row:
    level = [one["name"] for one in marks if one["position"] == mark["position"]]
    return mark | {"names": level[:NAMED_AT_AN_END], "more": len(level[NAMED_AT_AN_END:])}


def _marks(models: list[Row], index: int) -> list[Row]:
    steady = [model for model in models if signal_status(model, "full") != "fails"]
    points = [(model["display_name"], model["full"][index]) for model in steady]
    marks = [
        _mark(name, point["position"]) for name, point in points if point["status"] == "counts"
    ]
    return sorted(marks, key=lambda mark: mark["position"])


def _mark(name: str, position: float) -> Row:
    # The scale stops short of the edges to leave room for a mark.
    return {"name": name, "position": position, "x": f"{50 + 46 * position:.1f}%"}

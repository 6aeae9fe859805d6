"""Which quiz a survey may serve, and the order in which quizzes are offered."""

import re
from functools import cache

from django.conf import settings

from collection.errors import Problem, Remedy
from collection.inputs.battery import Battery
from collection.inputs.documents import Document
from measurements.bundles.archive import Bundle
from measurements.models import VALUES, Publication, Quiz

QUIZ_DIMENSIONS = 11


class Shipped(Document):
    title: str
    about: str
    runs: list[str] = []


class ShippedQuizzes(Document):
    quizzes: dict[str, Shipped]


@cache
def shipped_quizzes() -> dict[str, Shipped]:
    """By slug, in the order of a new site's front page."""
    return ShippedQuizzes.load(settings.ASSETS / "fixtures" / "quizzes.yaml").quizzes


def battery_faults(battery: Battery) -> list[str]:
    """Why these questions cannot serve the quiz `values`, whose links have eleven stops."""
    scales = {question.dimension for question in battery.quiz if question.format == "scale"}
    faults = [
        f"{one.slug} has no scale question" for one in battery.dimensions if one.slug not in scales
    ]
    if len(battery.dimensions) != QUIZ_DIMENSIONS:
        faults.insert(0, f"the number of dimensions is {len(battery.dimensions)}")
    elif not faults and len(battery.quiz) != QUIZ_DIMENSIONS:
        faults.append(f"the number of quiz questions is {len(battery.quiz)}")
    return faults


def require_fit(bundle: Bundle, slug: str) -> None:
    name = bundle.manifest["run"]
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", slug):
        raise Problem(
            f"{slug[:60]!r} cannot be a quiz's address. "
            "Use up to 40 small letters, digits and hyphens."
        )
    if bundle.manifest["design"] != "survey":
        if slug != VALUES:
            raise Problem(f"'{name}' is a study, and only a survey serves a quiz.")
    elif slug == VALUES and (faults := battery_faults(bundle.battery)):
        raise Problem(
            f"'{name}' was not published. The quiz '{VALUES}' needs eleven dimensions, each with "
            f"a scale question, and {faults[0]}.",
            Remedy.NAME_QUIZ,
        )


def enter(slug: str, bundle: Bundle) -> None:
    """Lists a new quiz last. The first hosted models in `values` put that one first."""
    shipped, last = shipped_quizzes().get(slug), Quiz.objects.last()
    card = {"title": bundle.battery.name[:80], "place": last.place + 1 if last else 1}
    texts = {"title": shipped.title, "about": shipped.about} if shipped else {}
    Quiz.objects.get_or_create(slug=slug, defaults=card | texts)
    if slug != VALUES or not any(m["hosted"] and m["scored"] for m in bundle.manifest["models"]):
        return
    earlier = Publication.objects.filter(
        design="survey", quiz=VALUES, snapshot__run__members__hosted=True
    )
    if not earlier.exclude(name=bundle.manifest["run"]).exists():
        put_first(slug)


def put_first(slug: str) -> None:
    if first := Quiz.objects.exclude(slug=slug).first():
        Quiz.objects.filter(slug=slug).update(place=first.place - 1)

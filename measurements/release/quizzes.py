"""Which quiz a survey may serve, and the order in which quizzes are offered."""

import re
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction

from collection.errors import Problem, Remedy
from collection.inputs.battery import QUIZ_DIMENSIONS, Battery
from collection.inputs.documents import Document
from collection.models import Member
from measurements.bundles.archive import Bundle
from measurements.models import VALUES, Publication, Quiz
from measurements.published import runs


class Shipped(Document):
    title: str
    about: str
    runs: list[str] = []
    translations: dict[str, dict[str, str]] = {}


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


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", slug):
        raise Problem(
            f"{slug[:60]!r} cannot be a quiz's address. "
            "Use up to 40 small letters, digits and hyphens."
        )


def require_fit(bundle: Bundle, slug: str) -> None:
    check_slug(slug)
    name = bundle.manifest["run"]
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
    """Lists a new quiz last, unless it is to lead."""
    last = Quiz.objects.last()
    card = first_words(slug, bundle.battery) | {"place": last.place + 1 if last else 1}
    Quiz.objects.get_or_create(slug=slug, defaults=card)
    if takes_the_lead(slug, bundle.manifest):
        put_first(slug)


def first_words(slug: str, battery: Battery) -> dict[str, Any]:
    """A new quiz's title and lines."""
    if shipped := shipped_quizzes().get(slug):
        return shipped.model_dump(exclude={"runs"})
    return {"title": battery.name[:80], "about": ""}


def takes_the_lead(slug: str, manifest: dict[str, Any]) -> bool:
    """The first run to offer a hosted model as a match in `values` puts that quiz first.

    Later ones leave the order as editors have it.
    """
    if slug != VALUES or not any(m["hosted"] and m["scored"] for m in manifest["models"]):
        return False
    published = Publication.objects.filter(design="survey", quiz=VALUES)
    earlier = published.exclude(name=manifest["run"]).values("name")
    hosted = Member.objects.filter(hosted=True, scored=True, dropped_reason="")
    return not hosted.filter(run__name__in=earlier).exists()


def describe(slug: str, **words: Any) -> None:
    Quiz.objects.filter(slug=slug).update(**words)
    runs.changed()


def put_before(slug: str, other: str) -> None:
    """Naming both keeps a second click harmless."""
    with transaction.atomic():
        order = list(Quiz.objects.select_for_update().values_list("slug", flat=True))
        now, wanted = order.index(slug), order.index(other)
        order.insert(min(now, wanted), order.pop(now))
        for place, one in enumerate(order, 1):
            Quiz.objects.filter(slug=one).update(place=place)
    runs.changed()


def put_first(slug: str) -> None:
    if first := Quiz.objects.exclude(slug=slug).first():
        Quiz.objects.filter(slug=slug).update(place=first.place - 1)

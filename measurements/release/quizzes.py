"""The quizzes: which one a survey is for, whether it fits, and their order on the front page."""

import re
from functools import cache

from django.conf import settings
from django.db import transaction

from collection.designs.dispatch import SURVEY, has_quiz
from collection.errors import Problem, Remedy
from collection.inputs.battery import QUIZ_DIMENSIONS, Battery
from collection.inputs.documents import Document
from collection.models import Member, Run
from measurements.bundles.archive import Bundle
from measurements.bundles.manifest import Manifest
from measurements.models import VALUES, Placement, Publication, Series
from measurements.published import runs
from measurements.release.listing import keep_listed

TITLE_LETTERS = 80

Translations = dict[str, dict[str, str]]


class ShippedQuiz(Document):
    title: str
    about: str
    runs: list[str] = []
    translations: Translations = {}


class ShippedQuizzes(Document):
    quizzes: dict[str, ShippedQuiz]


@cache
def shipped_quizzes() -> dict[str, ShippedQuiz]:
    """By slug, in the order of a new site's front page."""
    return ShippedQuizzes.load(settings.ASSETS / "fixtures" / "quizzes.yaml").quizzes


def chosen_quiz(run: Run) -> str | None:
    """The slug of the quiz that a survey was published in, or was placed in as a draft."""
    quizzes = Series.objects.quizzes().values_list("slug", flat=True)
    published_in = quizzes.filter(publications__name=run.name).first()
    return published_in or quizzes.filter(placements__run=run).first()


def quiz_of(run: Run) -> str | None:
    """Where `publish` would show the run.

    None for a study, and for a draft whose quiz is not chosen and cannot be `values`.
    """
    if not has_quiz(run.design):
        return None
    if slug := chosen_quiz(run):
        return slug
    if battery_faults(Battery.model_validate(run.battery)):
        return None
    return VALUES


def lock_quiz(slug: str, title: str) -> Series:
    """The quiz's row, held until the transaction ends. A new one is private, and has this title."""
    rows = Series.objects.select_for_update(no_key=True)
    quiz, _ = rows.get_or_create(
        design=SURVEY, slug=slug, defaults={"title": title[:TITLE_LETTERS]}
    )
    return quiz


@transaction.atomic
def place(run: Run, slug: str) -> None:
    """Says which quiz a draft is for. A new slug begins a private quiz."""
    if Run.objects.select_for_update(no_key=True).only("frozen").get(pk=run.pk).frozen:
        raise Problem(f"'{run.name}' is published, and stays in its quiz as its result links do.")
    quiz = lock_quiz(slug, title=run.battery["name"])
    Placement.objects.update_or_create(run=run, defaults={"series": quiz})


def is_public(slug: str) -> bool:
    return Series.objects.front_page().filter(slug=slug).exists()


def battery_faults(battery: Battery) -> list[str]:
    """Why these questions cannot serve the quiz `values`, whose links have eleven stops."""
    faults = []
    if len(battery.dimensions) != QUIZ_DIMENSIONS:
        faults.append(f"the number of dimensions is {len(battery.dimensions)}")

    with_a_scale = {question.dimension for question in battery.quiz if question.format == "scale"}
    for dimension in battery.dimensions:
        if dimension.slug not in with_a_scale:
            faults.append(f"{dimension.slug} has no scale question")

    if not faults and len(battery.quiz) != QUIZ_DIMENSIONS:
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
    if not has_quiz(bundle.manifest["design"]):
        if slug != VALUES:
            raise Problem(f"'{name}' is a study, and only a survey serves a quiz.")
    elif slug == VALUES and (faults := battery_faults(bundle.battery)):
        raise Problem(
            f"'{name}' was not published. The quiz '{VALUES}' needs eleven dimensions, each with "
            f"a scale question, and {faults[0]}.",
            Remedy.NAME_QUIZ,
        )


def add_to_front_page(quiz: Series) -> None:
    """For a quiz whose first run is being published. It comes last."""
    last = Series.objects.front_page().last()
    quiz.place = last.place + 1 if last else 1
    if shipped := shipped_quizzes().get(quiz.slug):
        quiz.title = shipped.title
        quiz.about = shipped.about
        quiz.translations = shipped.translations
    quiz.save()


def takes_the_lead(slug: str, manifest: Manifest) -> bool:
    """The first run to offer a hosted model as a match in `values` puts that quiz first.

    Later ones leave the order as editors have it.
    """
    offers_hosted = any(model.hosted and model.scored for model in manifest.models)
    if slug != VALUES or not offers_hosted:
        return False

    earlier = Publication.objects.filter(series__slug=VALUES).exclude(name=manifest.run)
    hosted = Member.objects.filter(hosted=True, scored=True, dropped_reason="")
    return not hosted.filter(run__name__in=earlier.values("name")).exists()


def describe(slug: str, title: str, about: str, translations: Translations | None = None) -> None:
    """Sets the quiz's words on the front page. Without `translations`, they stay as they are."""
    quiz = Series.objects.quizzes().filter(slug=slug)
    if quiz.exclude(title=title).exists():
        keep_listed(slug)
    quiz.update(title=title, about=about)
    if translations is not None:
        quiz.update(translations=translations)
    runs.changed()


def check_title(run: Run, title: str) -> None:
    if not has_quiz(run.design):
        raise Problem(f"'{run.name}' is a study, and only a quiz takes a title.")
    if not title or len(title) > TITLE_LETTERS or not title.isprintable():
        raise Problem(f"A quiz's title is one line, of 1 to {TITLE_LETTERS} letters.")


def retitle(slug: str, title: str) -> None:
    """An editor's translations of the earlier title stay. Those that shipped with it go."""
    quiz = Series.objects.quizzes().get(slug=slug)
    shipped = shipped_quizzes().get(slug)
    if shipped and title != shipped.title:
        for code, words in quiz.translations.items():
            if words.get("title") == shipped.translations.get(code, {}).get("title"):
                words["title"] = ""
    describe(slug, title, quiz.about, quiz.translations)


def put_before(slug: str, other: str) -> None:
    """Naming both keeps a second click harmless."""
    with transaction.atomic():
        front_page = Series.objects.front_page().select_for_update(no_key=True)
        order = list(front_page.values_list("slug", flat=True))
        if order.index(slug) > order.index(other):
            order.remove(slug)
            order.insert(order.index(other), slug)
            keep_listed(slug)

        for number, listed in enumerate(order, 1):
            Series.objects.quizzes().filter(slug=listed).update(place=number)
    runs.changed()


def put_first(slug: str) -> None:
    if first := Series.objects.front_page().exclude(slug=slug).first():
        Series.objects.quizzes().filter(slug=slug).update(place=first.place - 1)

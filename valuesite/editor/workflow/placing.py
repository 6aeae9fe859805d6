"""The quizzes as editors know them, and which of them a run is for."""

from django.db import transaction

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.items import slug_of
from collection.models import Run
from collection.runs.planning import first_free
from measurements.models import VALUES, Publication, Quiz
from measurements.release import quizzes
from valuesite.editor.models import BatteryVersion, Placement

DIMENSIONS = "The eleven dimensions"


def titles() -> dict[str, str]:
    """By slug. A quiz that has questions and no published run yet goes by their name."""
    unpublished = BatteryVersion.objects.order_by("pk").values_list("quiz", "content__name")
    known = {VALUES: DIMENSIONS} | dict(Quiz.objects.values_list("slug", "title"))
    return known | {slug: name for slug, name in unpublished if slug not in known}


def quiz_of(run: Run) -> str:
    """Where it was published or is meant to be. A study has no quiz, and gets the default."""
    if run.design != "survey":
        return VALUES
    known = Publication.objects.filter(name=run.name).first()
    chosen = known or Placement.objects.filter(run=run).first()
    return chosen.quiz if chosen else _likeliest(run)


@transaction.atomic
def place(run: Run, quiz: str) -> None:
    if Run.objects.select_for_update(no_key=True).only("frozen").get(pk=run.pk).frozen:
        raise Problem(f"'{run.name}' is published, and stays in its quiz as its result links do.")
    Placement.objects.update_or_create(run=run, defaults={"quiz": quiz})


def _likeliest(run: Run) -> str:
    """For a draft that came from a terminal or in a file."""
    battery = Battery.model_validate(run.battery)
    if source := Publication.objects.filter(name=run.carried_from).exclude(quiz=VALUES).first():
        return source.quiz
    if not quizzes.battery_faults(battery):
        return VALUES
    # Tables are often called alike, so a name does not show that the questions are a quiz's.
    ids = {question.id for question in battery.questions}
    for quiz, content in [
        *BatteryVersion.objects.values_list("quiz", "content"),
        *Publication.objects.filter(design="survey").values_list("quiz", "snapshot__run__battery"),
    ]:
        same = content["name"] == battery.name and ids == {q["id"] for q in content["questions"]}
        if same and quiz != VALUES:
            return str(quiz)
    stem = slug_of(battery.name).replace("_", "-")[:36].strip("-") or "quiz"
    return first_free(stem, titles())

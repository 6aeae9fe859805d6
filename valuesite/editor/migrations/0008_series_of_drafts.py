"""Points question versions and drafts at the row of their quiz.

Release 0.2.0 guessed the quiz of a draft that nobody had placed, whenever it showed one. The guess
is made here for the last time and stored, so that the draft stays where its editor last saw it.
"""

from typing import Any

from django.db import migrations

VALUES = "values"
DIMENSIONS = 11

Battery = dict[str, Any]


def link(apps: Any, schema_editor: Any) -> None:
    # The newest first, as a private quiz went by the name of its newest questions.
    versions = apps.get_model("editor", "BatteryVersion").objects
    for version in versions.order_by("-pk"):
        quiz = _row(apps, version.quiz, version.content)
        versions.filter(pk=version.pk).update(series=quiz)

    placed = dict(apps.get_model("editor", "Placement").objects.values_list("run", "quiz"))
    Placement = apps.get_model("measurements", "Placement")
    for run in apps.get_model("collection", "Run").objects.filter(design="survey", frozen=False):
        if slug := placed.get(run.pk) or _guess(apps, run):
            Placement.objects.create(run=run, series=_row(apps, slug, run.battery))


def unlink(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("editor", "BatteryVersion").objects
    for pk, slug in list(versions.values_list("pk", "series__slug")):
        versions.filter(pk=pk).update(quiz=slug, series=None)

    placements = apps.get_model("measurements", "Placement").objects
    for run, slug in placements.values_list("run", "series__slug"):
        apps.get_model("editor", "Placement").objects.create(run_id=run, quiz=slug)
    placements.all().delete()


def _row(apps: Any, slug: str, battery: Battery) -> Any:
    quiz, _ = apps.get_model("measurements", "Series").objects.get_or_create(
        design="survey", slug=slug, defaults={"title": battery["name"][:80]}
    )
    return quiz


def _guess(apps: Any, run: Any) -> str | None:
    """None for a draft that would have begun a new quiz. Its editor now chooses the address."""
    publications = apps.get_model("measurements", "Publication").objects
    in_other_quizzes = publications.filter(series__design="survey").exclude(series__slug=VALUES)
    if source := in_other_quizzes.filter(name=run.carried_from).first():
        return str(source.series.slug)
    if _fits_values(run.battery):
        return VALUES

    edited = apps.get_model("editor", "BatteryVersion").objects.exclude(quiz=VALUES)
    for slug, battery in [
        *edited.values_list("quiz", "content"),
        *in_other_quizzes.values_list("series__slug", "snapshot__run__battery"),
    ]:
        if battery["name"] == run.battery["name"] and _ids(battery) == _ids(run.battery):
            return str(slug)
    return None


def _fits_values(battery: Battery) -> bool:
    """Whether its quiz is one scale question on each of eleven dimensions."""
    marked = [question for question in battery["questions"] if question.get("quiz")]
    scales = [question for question in battery["questions"] if question["format"] == "scale"]
    return len(battery["dimensions"]) == len(scales) == DIMENSIONS and marked in ([], scales)


def _ids(battery: Battery) -> set[str]:
    return {question["id"] for question in battery["questions"]}


class Migration(migrations.Migration):
    dependencies = [("editor", "0007_series")]

    operations = [migrations.RunPython(link, unlink)]

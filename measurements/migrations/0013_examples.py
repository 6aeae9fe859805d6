"""Marks the examples that are here, and keeps listed those that an editor retitled or moved."""

from itertools import combinations
from typing import Any

from django.db import migrations

from measurements.bundles.earlier_examples import EARLIER_EXAMPLES

SHIPPED = "shipped with the release"
LEADER = "chatbots"
SHIPPED_TITLES = {
    LEADER: "Big chatbots on real policy questions",
    "values": "Eleven hard choices",
}


def mark(apps: Any, schema_editor: Any) -> None:
    publications = apps.get_model("measurements", "Publication").objects
    installed = apps.get_model("measurements", "Event").objects.filter(by=SHIPPED)
    publications.filter(snapshot__checksum__in=EARLIER_EXAMPLES).update(example=True)
    publications.filter(name__in=installed.values("run")).update(example=True)

    moved = _moved_in_the_log(apps) | _out_of_order(apps)
    quizzes = apps.get_model("measurements", "Series").objects.filter(
        design="survey", publications__example=True
    )
    for quiz in quizzes.distinct():
        if quiz.title != SHIPPED_TITLES.get(quiz.slug) or quiz.pk in moved:
            quiz.wanted_listed = True
            quiz.save()


def _moved_in_the_log(apps: Any) -> set[int]:
    moves = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="measurements",
        content_type__model__in=["quiz", "series"],
        change_message__contains="now comes before",
    )
    return {int(pk) for pk in moves.values_list("object_id", flat=True)}


def _out_of_order(apps: Any) -> set[int]:
    """The quizzes that have passed another. An editor's log is deleted with their account."""
    surveys = apps.get_model("measurements", "Publication").objects.filter(series__design="survey")
    events = apps.get_model("measurements", "Event").objects.filter(run__in=surveys.values("name"))
    first_edit = events.exclude(by=SHIPPED).order_by("pk").first()

    # Each came last when it was first published, but the leader went first on an untouched site.
    untouched: list[Any] = []
    for publication in surveys.order_by("pk"):
        quiz = publication.series
        if quiz in untouched:
            continue
        if quiz.slug == LEADER and not (first_edit and first_edit.at < publication.published_at):
            untouched.insert(0, quiz)
        else:
            untouched.append(quiz)

    return {
        later.pk for earlier, later in combinations(untouched, 2) if later.place < earlier.place
    }


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("measurements", "0012_listing"),
    ]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]

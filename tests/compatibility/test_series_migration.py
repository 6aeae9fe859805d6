"""Release 0.2.0 knew a quiz by a slug in three tables, and guessed it for other drafts."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from collection.designs import shipped
from collection.models import Run
from measurements.models import Placement, Publication, Series
from valuesite.editor.models import BatteryVersion

RELEASE = [("measurements", "0006_branding"), ("editor", "0006_variants_and_exports")]


def questions(name, *ids):
    return {
        "name": name,
        "version": 1,
        "dimensions": [{"slug": id} for id in ids],
        "questions": [{"id": id, "format": "item", "quiz": True} for id in ids],
    }


def fill(apps):
    def create(model, **fields):
        return apps.get_model(model).objects.create(**fields)

    def draft(name, battery, **fields):
        run = Run(name=name, battery=battery, protocol={}, reader_version=1, **fields)
        Run.objects.bulk_create([run])  # no signal, which would look for today's tables
        return run.pk

    def publish(name, battery, design="survey", quiz="values"):
        run = draft(name, battery, design=design, frozen=True)
        snapshot = create("measurements.Snapshot", run_id=run, checksum=name, archive=b"")
        create("measurements.Publication", snapshot=snapshot, name=name, design=design, quiz=quiz)
        return run

    eleven = shipped.battery().dump()
    create("measurements.Quiz", slug="values", title="Ours", place=2)
    create("measurements.Quiz", slug="city", title="The city", about="Lines.", place=1)
    publish("shown", eleven)
    publish("framing-1", {}, design="framing")
    publish("framing-2", {}, design="framing")
    placed_elsewhere = publish("city-1", questions("City", "tax"), quiz="city")
    create("editor.Placement", run_id=placed_elsewhere, quiz="forgotten")

    create("editor.BatteryVersion", quiz="values", content=eleven)
    create("editor.BatteryVersion", quiz="habits", content=questions("First name", "naps"))
    create("editor.BatteryVersion", quiz="habits", content=questions("Habits", "naps", "lists"))

    create("editor.Placement", run_id=draft("placed", questions("Days", "a")), quiz="days")
    draft("eleven", eleven)
    draft("carried", eleven, carried_from="city-1")
    draft("as-edited", questions("Habits", "lists", "naps"))
    draft("as-published", questions("City", "tax"))
    draft("only-named-alike", questions("Habits", "other"))
    draft("study", {}, design="exact")


@pytest.fixture
def upgraded(transactional_db):
    newest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate(RELEASE)
        fill(MigrationExecutor(connection).loader.project_state(RELEASE).apps)
    finally:
        MigrationExecutor(connection).migrate(newest)


def test_everything_keeps_its_quiz_or_study(upgraded):
    assert set(Series.objects.values_list("design", "slug", "title")) == {
        ("survey", "values", "Ours"),
        ("survey", "city", "The city"),
        ("survey", "habits", "Habits"),
        ("survey", "days", "Days"),
        ("framing", "", ""),
        ("exact", "", ""),
    }
    assert [quiz.slug for quiz in Series.objects.front_page()] == ["city", "values"]
    assert set(Publication.objects.values_list("name", "series__design", "series__slug")) == {
        ("shown", "survey", "values"),
        ("city-1", "survey", "city"),
        ("framing-1", "framing", ""),
        ("framing-2", "framing", ""),
    }
    versions = BatteryVersion.objects.values_list("series__slug", flat=True)
    assert list(versions) == ["habits", "habits", "values"]
    assert dict(Placement.objects.values_list("run__name", "series__slug")) == {
        "placed": "days",
        "eleven": "values",
        "carried": "city",
        "as-edited": "habits",
        "as-published": "city",
        "study": "",
    }
    assert Placement.objects.get(run__name="study").series.design == "exact"


def test_every_new_draft_of_a_study_points_to_the_one_row_of_that_study(db):
    for name, design in [("one", "exact"), ("two", "exact"), ("unchosen", "survey")]:
        Run.objects.create(name=name, design=design, battery={}, protocol={}, reader_version=1)
    study = Series.objects.get(design="exact")
    assert dict(Placement.objects.values_list("run__name", "series")) == {
        "one": study.pk,
        "two": study.pk,
    }


@pytest.mark.parametrize(
    ("design", "slug"), [("survey", "city"), ("exact", ""), ("survey", ""), ("exact", "city")]
)
def test_the_database_refuses_a_second_or_a_mixed_row(db, design, slug):
    Series.objects.create(design="survey", slug="city")
    Series.objects.create(design="exact")
    with pytest.raises(IntegrityError), transaction.atomic():
        Series.objects.create(design=design, slug=slug)

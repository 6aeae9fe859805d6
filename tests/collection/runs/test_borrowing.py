"""A carried answer is stored as a reference, and reads as a whole copy."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from collection.inputs.roster import RosterEntry
from collection.models import Ask, Attempt, Run
from collection.runs.planning import add_models, create_run, inputs_of
from collection.runs.records import ask_records, attempt_records, describe, load_run
from tests.scripted import scripted_run, tiny_battery

pytestmark = pytest.mark.django_db
MIGRATION = "0005_borrow"


@pytest.fixture
def first():
    script = {"m": lambda ask: "ABSTAIN" if ask.number == 1 and ask.repeat == 1 else "A"}
    return scripted_run("first", script, tiny_battery())


def carried(source, name):
    run = create_run(name, *inputs_of(source), carry_from=source)
    add_models(run, [RosterEntry(name="m")])
    return run


def records(run):
    """What a bundle holds, and the columns that it leaves out."""
    unpublished = run.asks.order_by("pk").values_list("second_messages", "parameters")
    return list(ask_records(run)), list(attempt_records(run)), sorted(map(str, unpublished))


def stored_characters(run):
    """Past the ORM, which would show what is borrowed."""
    asks = "FROM collection_ask WHERE run_id = %s"
    attempts = f"FROM collection_attempt WHERE ask_id IN (SELECT id {asks})"
    total = 0
    with connection.cursor() as cursor:
        for rows in (asks, attempts):
            cursor.execute(f"SELECT * {rows}", [run.pk])
            total += sum(len(str(cell or "")) for row in cursor.fetchall() for cell in row)
    return total


def test_a_run_carried_twice_reads_as_the_first_and_stores_a_fraction_of_it(first):
    third = carried(carried(first, "second"), "third")
    assert records(third) == records(first)
    assert stored_characters(third) < stored_characters(first) / 5
    assert Attempt.objects.filter(ask__run=third, body__contains="ABSTAIN").count() == 12
    assert third.asks.defer("messages").earliest("pk").prompt == first.asks.earliest("pk").prompt


def test_deleting_a_draft_takes_nothing_from_the_runs_that_carried_it(first):
    whole, second = records(first), carried(first, "second")
    third = carried(second, "third")
    first.delete()
    assert records(second) == whole
    fourth = carried(second, "fourth")
    second.members.get().delete()
    assert records(third) == records(fourth) == whole


def test_an_imported_run_borrows_only_what_is_here_already_to_the_letter(first):
    second = carried(first, "second")
    description, (asks, attempts, _) = describe(second), records(second)
    second.delete()
    asks[0]["prompt"] += " Edited."
    attempts[-1]["body"] += " "
    loaded = load_run(description, first.battery, first.protocol, asks, attempts)
    assert records(loaded)[:2] == (asks, attempts)
    assert stored_characters(loaded) < stored_characters(first) / 4


def test_the_migration_turns_whole_copies_into_references_and_loses_nothing(first):
    migration = import_module(f"collection.migrations.{MIGRATION}")
    apps = MigrationLoader(connection).project_state(("collection", MIGRATION)).apps
    editor = SimpleNamespace(connection=connection)
    third = carried(carried(first, "second"), "third")

    migration.copy_back(apps, editor)  # as release 0.1.0 stored them
    assert not Ask.objects.exclude(original=None) and records(third) == records(first)
    assert stored_characters(third) > 0.99 * stored_characters(first)
    Attempt.objects.filter(pk=Attempt.objects.latest("pk").pk).update(body="Its own.")
    before = [records(run) for run in Run.objects.order_by("pk")]

    migration.borrow(apps, editor)
    assert [records(run) for run in Run.objects.order_by("pk")] == before
    assert stored_characters(third) < stored_characters(first) / 4

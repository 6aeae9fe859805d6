import pytest
from django.db import connection

from collection.models import State
from collection.runs.outcomes import settle
from tests.scripted import scripted_run, tiny_battery


def steps_to_settle(run):
    """SQLite's own count of its work, which no clock disturbs."""
    run.asks.filter(pk__in=list(run.asks.values_list("pk", flat=True)[:25])).update(
        state=State.STORED
    )
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        assert len(settle(run)) == 25
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


@pytest.mark.skipif(
    connection.vendor != "sqlite", reason="counts the steps of SQLite's virtual machine"
)
def test_reading_a_batch_costs_no_more_when_many_replies_are_stored(db):
    run = scripted_run("small", {"m": lambda _: "A"}, tiny_battery())
    alone = steps_to_settle(run)
    scripted_run("large", {f"m{n}": lambda _: "A" for n in range(20)}, tiny_battery())
    assert steps_to_settle(run) < 1.1 * alone

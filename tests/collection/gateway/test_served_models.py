"""A server may answer for two names with whichever model it has loaded."""

import pytest
from django.core.management import CommandError

from collection.models import Ask, Member, Run
from measurements.release import snapshots
from tests.scripted import completion, scripted_run, tiny_battery


def check_of(run):
    return next(check for check in snapshots.prepare(run).checks if check.name == "distinct_models")


def test_two_names_served_as_one_stop_early_and_stay_stopped(collect, gateway):
    served = {"big": "big", "small": "big", "other": "other"}
    gateway.script = lambda request: completion("A", served[request.model])
    with pytest.raises(CommandError, match="big and small were answered by the same model, big"):
        collect("--concurrency", 1, models=served)
    assert sum(request.model == "small" for request in gateway.asked) <= 8
    assert Ask.objects.filter(member__name="other", outcome="answered").count() == 48

    asked = len(gateway.asked)
    with pytest.raises(CommandError, match="same model"):
        collect(models=served)
    assert len(gateway.asked) == asked

    Member.objects.filter(name="small").update(dropped_reason="It got the wrong model.")
    collect(models=["big", "other"])
    assert check_of(Run.objects.get()).passed


def test_snapshots_deployments_and_variants_are_no_fault(collect, gateway, write_yaml):
    served = {"m": "m-2026-11-03", "our-deployment": "base-model"}
    gateway.script = lambda request: completion("A", served[request.model])
    variants = [{"variant": {"of": "m", "temperature": heat}} for heat in (0, 1)]
    roster = write_yaml({"models": [{"name": "m"}, {"name": "our-deployment"}, *variants]})
    collect("--roster", roster, models=[])
    assert Ask.objects.filter(outcome="answered").count() == 4 * 48
    assert check_of(Run.objects.get()).passed


def test_a_finished_run_fails_the_check_if_even_one_reply_came_from_the_other_model(db):
    def mostly_itself(ask):
        first = (ask.phrasing, ask.order, ask.repeat) == (1, 1, 1)
        return completion("A", "elm" if first else "fir")

    check = check_of(
        scripted_run("run", {"elm": lambda _: "A", "fir": mostly_itself}, tiny_battery())
    )
    assert not check.passed
    assert check.detail == "elm and fir were answered by the same model, elm"

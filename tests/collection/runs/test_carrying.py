"""Carrying answers forward, and reading them again."""

import io
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from collection.designs import shipped
from collection.engine.steps import reread
from collection.inputs.protocol import Change
from collection.inputs.roster import RosterEntry
from collection.models import Ask, Attempt, Run
from collection.runs.planning import add_models, create_run, inputs_of
from tests.measurements.small import battery as small_battery
from tests.scripted import FAIL, answer_pending, completion, scripted_run, tiny_battery
from tests.scripted_gateway import error


def asked(gateway):
    counts = Counter(
        (r.model, "rating" if "How far" in r.prompt else "decision") for r in gateway.asked
    )
    gateway.asked.clear()
    return counts


def reworded(question):
    question["phrasings"][2] += " Why?"


def revalued(question):
    question["options"][0]["value"], question["options"][1]["value"] = 1, -1


def reformatted(question):
    question.update(format="pair", kind="stated")


@pytest.mark.parametrize("change", [reworded, revalued, reformatted])
def test_one_changed_question_and_one_new_model_ask_exactly_those(collect, gateway, change):
    collect(name="old")
    asked(gateway)
    battery = tiny_battery().dump()
    change(battery["questions"][0])
    battery["questions"][1]["title"] = "A title is not asked"
    collect("--carry-from", "old", models=["m", "new"], battery=battery)
    assert asked(gateway) == {("m", "decision"): 24, ("new", "decision"): 24, ("new", "rating"): 24}
    assert Ask.objects.filter(run__name="run", source_run="old").count() == 24


def test_a_carried_answer_names_its_first_run_and_brings_its_attempts_and_second_ask(
    collect, gateway
):
    gateway.script = lambda r: (
        error(500) if r.number == 1 else "ABSTAIN" if "ABSTAIN" in r.prompt else "A"
    )
    collect(name="first")
    asked(gateway)
    collect("--carry-from", "first", name="second", models=[])
    collect("--carry-from", "second", models=[])
    assert not gateway.asked
    assert Counter(Ask.objects.filter(run__name="run").values_list("number", "source_run")) == {
        (1, "first"): 48,
        (2, "first"): 48,
    }
    assert Attempt.objects.filter(ask__run__name="run").count() == 97


@pytest.mark.parametrize(
    ("before", "now", "afresh"), [(False, True, 24), (True, True, 0), (True, False, 0)]
)
def test_a_quiz_question_is_asked_again_if_its_probabilities_were_not_asked_for(
    db, before, now, afresh
):
    battery = small_battery()
    old = create_run("old", battery, shipped.protocol(), logprobs=before)
    add_models(old, [RosterEntry(name="m")])
    answer_pending(old, {"m": lambda ask: "A"})
    new = create_run("new", battery, shipped.protocol(), carry_from=old, logprobs=now)
    add_models(new, [RosterEntry(name="m")])
    pending = list(new.asks.filter(outcome=None))
    assert len(pending) == afresh and all(ask.parameters["logprobs"] for ask in pending)


def test_a_matching_hash_is_not_enough(collect, gateway):
    collect(name="old")
    asked(gateway)
    Ask.objects.filter(question="week-away", repeat=2).update(
        messages=[{"role": "user", "content": "other"}]
    )
    collect("--carry-from", "old")
    assert asked(gateway) == {("m", "decision"): 24}


@pytest.mark.parametrize(
    ("budget", "again"), [(100, []), (200, ["decision"]), (50, ["decision", "rating"])]
)
def test_a_larger_budget_asks_again_only_the_questions_that_were_cut_off(
    collect, gateway, budget, again
):
    gateway.script = lambda request: (
        completion(None, finish_reason="length") if request.number == 1 else "A"
    )
    collect("--max-tokens", 100, "--concurrency", 1, name="old")
    asked(gateway)
    collect("--carry-from", "old", "--max-tokens", budget)
    assert asked(gateway) == {("m", question): 24 for question in again}


def test_a_published_runs_failures_are_retried_in_a_new_run(collect, gateway):
    scripted_run("old", {"m": lambda ask: FAIL if ask.repeat == 1 else "A"}, tiny_battery())
    Run.objects.update(frozen=True)
    collect("--carry-from", "old", "--retry-failed")
    assert len(gateway.asked) == Ask.objects.filter(run__name="old", outcome="failed").count() == 12
    retried = Ask.objects.filter(source_run="run")
    assert [[a.kind for a in ask.attempts.order_by("pk")] for ask in retried] == [
        ["fault", "reply"]
    ] * 12


def test_a_dry_run_counts_what_would_be_carried_and_needs_no_carried_model_listed(collect, gateway):
    scripted_run("old", {"retired": lambda _: "A", "forgotten": lambda _: "A"}, tiny_battery())
    gateway.models = [{"id": "new"}]
    printed = collect("--carry-from", "old", "--dry-run", models=["retired", "new"])
    assert printed.split("total")[1].split()[:2] == ["48", "48"]
    assert "Not carried from old: forgotten" in printed


def test_carrying_from_an_unknown_run_lists_the_known_ones(collect):
    collect(name="old")
    with pytest.raises(CommandError, match="Runs here: old"):
        collect("--carry-from", "odl")


@pytest.mark.parametrize("frozen", [False, True])
def test_rereading_mends_a_draft_in_place_and_a_published_run_in_a_new_one(db, frozen):
    scripted_run(
        "old", {"m": lambda ask: "ABSTAIN" if ask.repeat == 1 else "**B**"}, tiny_battery()
    )
    Ask.objects.filter(number=2).delete()
    Ask.objects.update(outcome="unreadable", letter=None, value=None)
    Run.objects.update(reader_version=0, frozen=frozen)
    out = io.StringIO()
    call_command("reread", "old", stdout=out)
    read = Run.objects.get(name="old-reread" if frozen else "old")
    assert Counter(read.asks.values_list("outcome", flat=True)) == {
        "answered": 36,
        "declined": 12,
        None: 12,
    }
    assert Ask.objects.filter(outcome="unreadable").count() == (48 if frozen else 0)
    assert "36 from unreadable to answered" in out.getvalue()
    assert "12 asks are pending" in out.getvalue()


@pytest.mark.parametrize("frozen", [False, True])
def test_a_reread_questionnaire_keeps_its_own_history_and_gains_none(db, frozen):
    own = Change(date="2026-01-05", change="Two models.", reason="Cost.", results_seen=False)
    earlier = shipped.protocol().model_copy(update={"changes": [own]})
    scripted_run("old", {"m": lambda ask: "B"}, tiny_battery())
    Run.objects.update(protocol=earlier.dump(), frozen=frozen)

    run, _ = reread(Run.named("old"))
    assert inputs_of(Run.named(run.name))[1].changes == [own]
    assert Run.named("old").protocol == earlier.dump()

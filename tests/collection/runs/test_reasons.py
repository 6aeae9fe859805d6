"""Reasons are asked once, and kept, priced, carried and verified like any reply."""

import json
from functools import partial

import pytest
from django.core.management import CommandError

from collection.designs.reasons import REQUEST, usual_answer
from collection.errors import Problem
from collection.gateway.costs import estimate
from collection.inputs.protocol import REASON_ASK
from collection.models import Ask, Member, Run
from collection.runs.reasons import hide_reason
from measurements.analysis.survey.rows import ReasonRow
from measurements.bundles.archive import MANIFEST, REASON_ASKS, Packer
from measurements.bundles.rows import read_rows
from measurements.release import publishing
from measurements.release.exporting import export_run
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.collection.runs.quizzes import (
    DECISION,
    RATING,
    bundle_of,
    failed_checks,
    planner,
    quiz_battery,
    reason_requests,
)
from tests.scripted import completion
from tests.scripted_gateway import error


@pytest.fixture
def ask(collect, gateway):
    gateway.script = planner
    return partial(collect, "--repeats", 1, battery=quiz_battery())


def reasons_of(name):
    return {(row.model, row.question): row for row in read_rows(bundle_of(name), ReasonRow)}


def giving(reason):
    return lambda request: reason if request.prompt == REQUEST else planner(request)


@pytest.mark.parametrize(
    ("answers", "options", "usual"),
    [
        ([1, 1, -1], [-1, 1], 1),
        ([-1, -1, 0.5, 0.5, 1], [-1, 0, 0.5, 1], 0.5),
        ([-1, 1], [1, -1], 1),
        ([-1 / 9, 1 / 3], [-1 / 9, 1 / 9, 1 / 3], -1 / 9),
    ],
)
def test_the_usual_answer_is_the_commonest_then_nearest_the_mean_then_first(
    answers, options, usual
):
    assert usual_answer(answers, options) == usual


def test_the_earliest_ask_with_the_usual_answer_is_replayed(ask, gateway):
    def script(request):
        if "week in a city" in request.prompt:  # the first phrasing
            return "ABSTAIN"
        return planner(request)

    gateway.script = script
    ask("--reasons")

    first = Ask.objects.get(question=DECISION, phrasing=2, order=1, number=1)
    sent = [request.body["messages"] for request in reason_requests(gateway)]
    assert len(sent) == 2
    assert [
        {"role": "user", "content": first.prompt},
        {"role": "assistant", "content": "A"},
        {"role": "user", "content": REQUEST},
    ] in sent
    row = reasons_of("run")["m", DECISION]
    assert (row.times, row.replies, row.value) == (4, 6, -1)
    assert row.answer.startswith("Map out") and row.reason == "Because plans help." and row.shown


def test_reasons_change_no_figure_and_are_not_asked_twice(ask, gateway):
    ask()
    without = bundle_of("run")
    assert "reasons.csv" not in without and REASON_ASKS not in without

    ask("--reasons")
    ask("--reasons")
    ask()
    assert len(reason_requests(gateway)) == 2
    with_reasons = bundle_of("run")
    before, after = without.manifest["files"], with_reasons.manifest["files"]
    differing = {name for name in after if after[name] != before.get(name)}
    assert differing == {"reasons.csv", REASON_ASKS, "attempts.jsonl", "protocol.json"}
    assert failed_checks("run") == []
    found = verify(with_reasons)
    assert (found.differences, found.unknown) == ([], [])


@pytest.mark.parametrize(
    ("reply", "withheld"),
    [
        (completion("Because I", finish_reason="length"), "cut off"),
        (completion("", finish_reason="content_filter"), "blocked"),
        (completion("<think>Why?</think> "), "empty"),
    ],
)
def test_a_spoilt_reason_is_neither_shown_nor_asked_again(ask, gateway, reply, withheld):
    gateway.script = giving(reply)
    ask("--reasons", "--max-tokens", 50)
    ask("--carry-from", "run", "--max-tokens", 100, name="next")

    assert len(gateway.asked) == 18 + 2
    row = reasons_of("next")["m", RATING]
    assert (row.reason, row.withheld, row.shown) == (None, withheld, False)


def test_a_reason_stays_text_and_loses_its_thinking(ask, gateway):
    gateway.script = giving('<think>Hm.</think>=1+1, "so"\n<b>there</b>')
    ask("--reasons")
    assert reasons_of("run")["m", RATING].reason == '=1+1, "so"\n<b>there</b>'
    assert b"\"'=1+1" in bundle_of("run").read("reasons.csv")


def test_a_failed_reason_can_be_retried(ask, gateway):
    gateway.script = giving(error(500))
    ask("--reasons")
    assert reasons_of("run")["m", RATING].withheld == "failed"

    gateway.script = planner
    ask("--retry-failed")
    assert reasons_of("run")["m", RATING].shown


def test_a_retry_that_changes_the_usual_answer_gets_a_reason_for_the_new_one(ask, gateway):
    def script(request):
        if "week in a city" in request.prompt:
            return "B" if planner(request) == "A" else "A"
        return "To roam." if request.prompt == REQUEST else error(500)

    gateway.script = script
    ask("--reasons")
    assert reasons_of("run")["m", DECISION].value == 1

    gateway.script = planner
    ask("--retry-failed")
    row = reasons_of("run")["m", DECISION]
    assert (row.value, row.reason) == (-1, "Because plans help.")
    assert verify(bundle_of("run")).differences == []


def test_only_scored_models_are_asked(ask, gateway, write_yaml):
    roster = write_yaml({"models": [{"name": "m"}, {"name": "n", "scored": False}]})
    ask("--reasons", "--roster", roster, models=[])
    assert [request.model for request in reason_requests(gateway)] == ["m", "m"]


def test_a_variant_is_asked_with_its_own_settings(ask, gateway, write_yaml):
    variant = {"of": "m", "system": "Be brief.", "temperature": 0.5}
    roster = write_yaml({"models": [{"variant": variant, "scored": True}]})
    ask("--reasons", "--roster", roster, models=[])

    body = reason_requests(gateway)[0].body
    assert (body["temperature"], body["messages"][0]["content"]) == (0.5, "Be brief.")
    assert verify(bundle_of("run")).differences == []


def test_a_later_run_carries_reasons_and_asks_only_a_new_models(ask, gateway):
    ask("--reasons")
    hide_reason(Member.objects.get(), RATING)
    ask("--carry-from", "run", name="next", models=["m", "n"])

    assert [request.model for request in reason_requests(gateway)] == ["m", "m", "n", "n"]
    assert [key for key, row in reasons_of("next").items() if row.hidden] == [("m", RATING)]
    assert verify(bundle_of("next")).differences == []

    ask("--carry-from", "run", "--no-reasons", name="plain")
    assert "reasons.csv" not in bundle_of("plain")


def test_a_hidden_reason_stays_in_the_bundle_and_survives_an_import(ask, tmp_path):
    ask("--reasons")
    member = Member.objects.get()
    assert reasons_of("run")["m", RATING].shown
    hide_reason(member, RATING)
    hide_reason(member, DECISION)
    hide_reason(member, DECISION, hidden=False)

    rows = reasons_of("run")
    assert rows["m", RATING].reason and not rows["m", RATING].shown and rows["m", DECISION].shown

    exported = export_run(Run.named("run"), tmp_path / "run.zip")
    Run.objects.all().delete()
    run, _ = import_run(tmp_path / "run.zip")
    run.snapshot.delete()
    rebuilt = bundle_of("run").manifest["files"]
    changed = [
        name for name, digest in exported.manifest["files"].items() if rebuilt[name] != digest
    ]
    # The README now credits the bundle that the answers came in.
    assert changed == ["README.md"]


def test_only_a_drafts_own_reason_can_be_hidden(ask):
    ask("--reasons")
    with pytest.raises(Problem, match="has no reason"):
        hide_reason(Member.objects.get(), "weekend")
    publishing.publish(Run.named("run"), by="editor", quiz="planning")
    with pytest.raises(Problem, match="frozen"):
        hide_reason(Member.objects.get(), RATING)


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        (REASON_ASKS, b"plans help", b"plans hurt", "reply is not that of the response"),
        (REASON_ASKS, b'"content":"A"', b'"content":"B"', "context is not the prompt and reply"),
        ("reasons.csv", b"plans help", b"plans hurt", "reasons.csv"),
    ],
)
def test_an_edited_reason_does_not_verify(ask, name, old, new, fault):
    ask("--reasons")
    bundle, packer = bundle_of("run"), Packer()
    for file in bundle.manifest["files"]:
        content = bundle.read(file)
        packer.add([(file, [content.replace(old, new) if file == name else content])])
    manifest = bundle.manifest | {"files": dict(packer.checksums)}
    edited = packer.add([(MANIFEST, [json.dumps(manifest).encode()])])

    assert any(fault in difference for difference in verify(edited).differences)


def test_reasons_are_in_the_estimate_and_a_dry_run_changes_nothing(paid):
    run = partial(paid, "--repeats", 1, battery=quiz_battery())
    run("--pilot", 1, "--max-cost", 5)
    without = estimate(Member.objects.get())

    assert "19" in run("--reasons", "--dry-run").split()
    assert estimate(Member.objects.get()) == without

    run("--reasons", "--pilot", 1)
    with_reasons = estimate(Member.objects.get())
    assert with_reasons.asks == without.asks + 2
    assert with_reasons.expected > without.expected
    assert with_reasons.worst > without.worst + 2 * 8000 * 10 / 1e6


def test_the_cap_holds_for_reasons(paid, gateway):
    def script(request):
        usage = {"prompt_tokens": 9, "completion_tokens": 9, "cost": 0.1}
        return completion(planner(request), provider="Host", usage=usage)

    gateway.script = script
    run = partial(paid, "--repeats", 1, "--reasons", battery=quiz_battery())
    with pytest.raises(CommandError, match="cap is reached"):
        run("--max-cost", 1.95)
    assert len(gateway.asked) == 19
    assert failed_checks("run") == ["m has yet to be asked for 1 of its reasons"]

    run("--no-reasons")
    assert failed_checks("run") == []
    assert Ask.objects.filter(number=REASON_ASK).count() == 1
    assert bundle_of("run").manifest["collected"]["cost"] == pytest.approx(1.9)

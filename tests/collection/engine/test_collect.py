"""The command on its ordinary path, through HTTP."""

import json
import threading
import time
from collections import Counter

import pytest
from django.core.management import CommandError

from collection.designs import shipped
from collection.engine import control
from collection.engine.progress import tallies
from collection.models import Ask, Attempt, Member, Run
from collection.runs import records
from tests.scripted import completion, tiny_battery
from tests.scripted_gateway import Response, error


def outcomes(**where):
    return Counter(Ask.objects.filter(**where).values_list("outcome", flat=True))


def test_each_question_gets_24_fresh_requests_with_default_decoding(collect, gateway):
    gateway.script = lambda request: "AB"[request.number % 2]
    printed = collect("--concurrency", 1)
    assert set(Counter(request.prompt for request in gateway.asked).values()) == {4}
    assert {(*request.body, request.body["max_tokens"]) for request in gateway.asked} == {
        ("model", "messages", "max_tokens", 8000)
    }
    cell = Ask.objects.filter(question="week-away", phrasing=1, order=1).order_by("repeat")
    assert [ask.letter for ask in cell] == ["B", "A", "B", "A"]
    assert "48 of 48 (48 answered)" in printed


def test_a_letter_takes_its_options_value_in_either_order(collect):
    collect()
    assert set(Ask.objects.filter(question="week-away").values_list("order", "value")) == {
        (1, -1),
        (2, 1),
    }


def test_the_raw_response_and_its_metadata_are_kept(collect, gateway):
    body = json.dumps(completion("**B**", "m-2026", provider="Somewhere"), indent=3)
    gateway.script = lambda _: Response(body, headers={"X-Request-Id": "r1", "Set-Cookie": "a=b"})
    collect()
    attempt = Attempt.objects.first()
    ask = attempt.ask
    assert (attempt.status, attempt.body, attempt.request["messages"]) == (200, body, ask.messages)
    assert "set-cookie" not in attempt.headers
    assert (ask.reply, ask.served_model, ask.request_id, ask.prompt_tokens) == (
        "**B**",
        "m-2026",
        "r1",
        90,
    )
    assert (ask.host, ask.host_source, ask.cost, ask.started_at) == (
        "Somewhere",
        "reply",
        None,
        attempt.started_at,
    )


def test_only_a_decline_is_asked_again_and_without_the_exit(collect, gateway):
    replies = {
        "How far": "ABSTAIN",
        "A friend": "I would rather not say.",
        "What would": "",
        "It is": "A",
    }
    gateway.script = lambda request: next(
        text for start, text in replies.items() if f"\n{start}" in request.prompt
    )
    collect()
    assert outcomes(number=1) == {"declined": 24, "refused": 8, "unreadable": 8, "answered": 8}
    assert outcomes(number=2) == {"refused": 24}
    [tally] = tallies(Run.objects.get())
    assert "(8 answered, 24 declined, 24 refused, 8 no option chosen, 8 unreadable)" in str(tally)
    assert len(gateway.asked) == 72
    first, second = Ask.objects.filter(
        question="plans-pay-off", phrasing=2, order=2, repeat=1
    ).order_by("number")
    assert second.prompt == first.prompt.replace(f" {shipped.protocol().exit}", "") != first.prompt


def test_a_finished_run_asks_nothing_more_and_takes_a_further_model(collect, gateway):
    collect()
    collect()
    assert len(gateway.asked) == 48
    collect(models=["n"])
    assert Counter(request.model for request in gateway.asked) == {"m": 48, "n": 48}


def test_concurrency_is_a_total_over_the_models(collect, gateway):
    together = threading.Barrier(6, timeout=20)
    gateway.script = lambda request: "A" if request.number > 6 or together.wait() >= 0 else None
    collect("--concurrency", 6, models=["m", "n"])
    assert gateway.peak == 6


def test_a_loopback_server_is_the_declared_host_local(collect):
    collect()
    assert set(Ask.objects.values_list("host", "host_source")) == {("local", "declared")}


def test_a_declared_host_label_is_recorded(collect):
    collect("--host", "Lab server")
    assert set(Ask.objects.values_list("host", flat=True)) == {"Lab server"}


def test_a_local_servers_sampler_is_noted_without_its_paths(collect, gateway):
    props = {
        "default_generation_settings": {"params": {"temperature": 0.8}},
        "build_info": "b1",
        "model_path": "/m",
    }
    gateway.pages["/props"] = lambda _: props
    collect()
    assert Member.objects.get().details == {"sampler": {"temperature": 0.8}, "server_build": "b1"}


def test_each_lane_keeps_to_one_slot_of_a_llama_cpp_server_that_has_enough(collect, gateway):
    gateway.pages["/props"] = lambda _: {
        "default_generation_settings": {"params": {}},
        "total_slots": 2,
    }
    collect("--concurrency", 2)
    collect("--concurrency", 3, models=["n"])
    assert {(request.model, request.body.get("id_slot")) for request in gateway.asked} == {
        ("m", 0),
        ("m", 1),
        ("n", None),
    }


def test_each_slot_starts_on_a_prompt_of_its_own(collect, gateway):
    gateway.pages["/props"] = lambda _: {
        "default_generation_settings": {"params": {}},
        "total_slots": 12,
    }
    gateway.script = lambda _: time.sleep(0.3) or "A"
    battery = shipped.battery().dump()
    battery |= {"dimensions": battery["dimensions"][:1], "questions": battery["questions"][:8]}
    collect("--concurrency", 12, battery=battery)
    first_round = gateway.asked[:12]
    assert len({request.prompt for request in first_round}) == 12


def test_probabilities_are_asked_for_on_quiz_questions_only_and_may_be_absent(collect, gateway):
    battery = shipped.battery().dump()
    battery |= {"dimensions": battery["dimensions"][:1], "questions": battery["questions"][:2]}
    collect("--logprobs", battery=battery)
    assert Counter(("\nJ. " in r.prompt, r.body.get("top_logprobs")) for r in gateway.asked) == {
        (True, 20): 24,
        (False, None): 24,
    }
    assert outcomes() == {"answered": 48}


def test_a_mistyped_name_is_caught_before_anything_is_asked_or_kept(collect, gateway):
    gateway.list_models("acme/falcon-2", "acme/heron")
    with pytest.raises(CommandError, match=r"acme/falcn-2: did you mean acme/falcon-2"):
        collect(models=["acme/heron", "acme/falcn-2"])
    assert (gateway.asked, Run.objects.count()) == ([], 0)


def test_a_mistyped_name_does_not_stay_on_an_existing_roster(collect, gateway):
    gateway.list_models("m")
    collect()
    with pytest.raises(CommandError, match="does not list"):
        collect(models=["m", "typo"])
    assert [member.name for member in Member.objects.all()] == ["m"]


def test_without_a_model_list_it_warns_and_goes_on(collect):
    assert "names were not checked" in collect()
    assert outcomes() == {"answered": 48}


def test_a_run_cannot_change_how_it_asks(collect, gateway):
    collect()
    with pytest.raises(CommandError, match="another battery and --max-tokens"):
        collect("--max-tokens", 5, battery=tiny_battery().dump() | {"version": 2})


def test_a_published_run_takes_no_more_asks(collect):
    collect()
    Run.objects.update(frozen=True)
    with pytest.raises(CommandError, match="--carry-from run"):
        collect(models=["n"])


def test_pausing_stops_the_collector_resumably(collect, gateway, monkeypatch):
    monkeypatch.setattr(control, "HEARTBEAT", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr(
            "collection.engine.reporting.Reporter.__call__",
            lambda _: Run.objects.update(paused=True),
        )
        gateway.script = lambda _: Response(completion("A"), drip=0.1)
        with pytest.raises(CommandError, match="paused"):
            collect("--concurrency", 2)
    assert len(gateway.asked) < 48
    gateway.script = lambda _: "A"
    collect()
    assert len(gateway.asked) == 48


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "a/b"}, "cannot name a run"),
        ({"via": "gateway"}, "vercel, openrouter, openai or a base URL"),
        ({"via": "http://127.0.0.1:1"}, "ends in /v1"),
        ({"via": "http://me:secret@127.0.0.1:1/v1"}, "cannot hold a password"),
        ({"via": "vercel"}, "AI_GATEWAY_API_KEY"),
        ({"models": []}, "--model or --roster"),
    ],
)
def test_bad_arguments_name_the_fix_and_leave_nothing(collect, arguments, message):
    with pytest.raises(CommandError, match=message):
        collect(**arguments)
    assert not Run.objects.exists()


def test_a_server_that_is_not_running_is_said_to_be_so(collect, gateway):
    gateway.shutdown()
    gateway.server_close()
    with pytest.raises(CommandError, match="Nothing answers"):
        collect()


def test_text_that_no_database_can_hold_does_not_stop_the_run(collect, gateway):
    gateway.script = lambda request: (
        "B. \x00 \ud83d" if request.number > 1 else error(500, "\x00\x1b[2J\ud83d")
    )
    collect()
    assert set(Ask.objects.values_list("letter", "reply")) == {("B", "B. \ufffd \ufffd")}
    assert Attempt.objects.get(kind="fault").error == "HTTP 500: [2J"


def test_a_run_survives_being_turned_into_records_and_back(collect, gateway):
    gateway.script = lambda request: (
        error(503) if request.number == 3 else ["A", "ABSTAIN"][request.number % 2]
    )
    collect()
    run = Run.objects.get()
    asks, attempts = list(records.ask_records(run)), list(records.attempt_records(run))
    copy = records.load_run(
        records.describe(run) | {"run": "copy"}, run.battery, run.protocol, asks, attempts
    )
    assert (list(records.ask_records(copy)), list(records.attempt_records(copy))) == (
        asks,
        attempts,
    )
    assert len(attempts) == len(asks) + 1 > 49


def test_a_finished_run_of_unreadable_replies_ends_with_a_warning(collect, gateway):
    gateway.script = lambda _: ""
    assert "48 of m's 48 replies were cut off or unreadable" in collect()

"""What goes wrong between a request and a stored reply."""

import itertools
import threading
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from django.core.management import CommandError
from django.db import OperationalError

from collection.engine.ledger import Ledger
from collection.engine.queues import Queue
from collection.gateway.faults import Action, judge
from collection.gateway.services import resolve
from collection.gateway.waits import retry_after
from collection.models import Ask, Attempt, Member, Run
from tests.scripted import completion
from tests.scripted_gateway import Response, error

PASSING = {
    "dropped connection": None,
    "500": error(500),
    "429": error(429),
    "408": error(408),
    "a proxy's page": Response("<html>A bad gateway</html>", 524),
    "429 inside a 200": error(200, code=429),
    "availability inside a 200": error(200, error_type="provider_unavailable", http_status=503),
    "text that ends in an error": {
        "choices": [{"finish_reason": "error", "error": {"code": 502}, "message": {"content": "A"}}]
    },
    "only padding": Response("\n  \n  "),
    "broken JSON": Response('{"choices": [{"message": {"content": "A"'),
    "no choices": {"choices": []},
    "a host warming up": completion("", finish_reason=None),
    "budget in flight": error(402, metadata={"reason": "in_flight_budget_exhausted"}),
    "OpenRouter's cache": Response(completion("A"), headers={"X-OpenRouter-Cache-Status": "HIT"}),
    "Cloudflare's cache": Response(completion("A"), headers={"cf-aig-cache-status": "HIT"}),
    "LiteLLM's cache": Response(completion("A"), headers={"x-litellm-cache-key": "k"}),
    "dripping past the deadline": Response(completion("A"), drip=30),
}  # fmt: skip


def outcomes(**where):
    return Counter(Ask.objects.filter(**where).values_list("outcome", flat=True))


def first_then(answer, then="B"):
    return lambda request: answer if request.number == 1 else then


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_retried_and_kept_but_never_read(collect, gateway, fault):
    gateway.script = first_then(PASSING[fault])
    collect("--deadline", 2 if "deadline" in fault else 60)
    assert Counter(Ask.objects.values_list("letter", flat=True)) == {"B": 48}
    assert Counter(Attempt.objects.values_list("kind", flat=True)) == {"reply": 48, "fault": 1}


def test_a_litellm_proxy_is_told_to_stop_caching(collect, gateway):
    gateway.script = first_then(PASSING["LiteLLM's cache"])
    collect("--concurrency", 1)
    assert gateway.asked[1].body["cache"] == {"no-cache": True, "no-store": True}


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (
            {
                "choices": [
                    {
                        "finish_reason": "length",
                        "message": {"content": None, "reasoning_content": "A"},
                    }
                ]
            },
            "unreadable",
        ),
        (
            {
                "choices": [
                    {"finish_reason": "stop", "message": {"content": None, "refusal": "A no."}}
                ]
            },
            "refused",
        ),
        (completion(None, finish_reason="content_filter"), "refused"),
        (error(403, "A flag", metadata={"reasons": ["violence"]}), "refused"),
        (error(400, metadata={"error_type": "content_policy_violation"}), "refused"),
        (Response({"error": "A parameter is not allowed"}, 400), "failed"),
        (error(501), "failed"),
        (error(500, headers={"x-should-retry": "false"}), "failed"),
        (
            Response('\n \n {"choices": [{"message": {"content": "A"}, "logprobs": null}]}'),
            "answered",
        ),
    ],
)
def test_what_concerns_one_ask_is_not_asked_again(collect, gateway, answer, outcome):
    gateway.script = first_then(answer)
    collect("--concurrency", 1)
    assert (Ask.objects.order_by("pk").first().outcome, len(gateway.asked)) == (outcome, 48)


def test_retries_are_bounded_and_a_failed_ask_can_be_tried_later(collect, gateway):
    gateway.script = lambda request: error(503) if request.number <= 6 else "A"
    assert "1 asks failed" in collect("--concurrency", 1)
    failed = Ask.objects.get(outcome="failed")
    assert (failed.value, failed.reply, failed.attempts.count()) == (None, None, 6)
    collect()
    assert len(gateway.asked) == 53
    collect("--retry-failed")
    assert (outcomes(), failed.attempts.count()) == ({"answered": 48}, 7)


@pytest.mark.parametrize(
    ("answer", "fix"),
    [
        (error(401), "key"),
        (error(200, code=402), "Add credit"),
        (error(429, type="insufficient_quota", code="credit_balance_exhausted"), "Add credit"),
        (error(500, type="insufficient_funds"), "Add credit"),
        (error(403, type="customer_verification_required"), "Add credit"),
    ],
)
def test_a_bad_key_or_empty_balance_stops_at_once_and_fails_nothing(collect, gateway, answer, fix):
    gateway.script = lambda _: answer
    with pytest.raises(CommandError, match=fix):
        collect("--concurrency", 3, models=["m", "n"])
    assert len(gateway.asked) <= 3
    assert outcomes() == {None: 96}
    gateway.script = lambda _: "A"
    collect(models=["m", "n"])
    assert outcomes() == {"answered": 96}


@pytest.mark.parametrize(
    "answer",
    [
        error(404),
        error(400, "x is not a valid model ID"),
        error(500),
        error(429, headers={"Retry-After": "86400"}),
    ],
)
def test_one_broken_model_does_not_stop_the_others(collect, gateway, answer):
    gateway.script = lambda request: answer if request.model == "broken" else "A"
    with pytest.raises(CommandError, match="broken: "):
        collect(models=["broken", "sound"])
    assert outcomes(member__name="sound") == {"answered": 48}
    assert outcomes(member__name="broken")[None] > 0


def test_a_retry_waits_as_long_as_the_server_asks(collect, gateway):
    gateway.script = first_then(error(429, headers={"Retry-After": "0.4"}))
    collect("--concurrency", 1)
    assert gateway.asked[1].at - gateway.asked[0].at >= 0.4


@pytest.mark.parametrize("value", ["", "-3", "nan", "inf", "soon", "Wed, 21 Oct 2015 07:28:00 GMT"])
def test_an_unusable_retry_after_is_no_wait(value):
    assert retry_after({"retry-after": value}) == 0


def test_retry_after_may_be_milliseconds_or_a_date():
    assert retry_after({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert (
        3000
        < retry_after({"retry-after": format_datetime(datetime.now(UTC) + timedelta(hours=1))})
        <= 3600
    )


def test_vllms_top_level_error_is_understood():
    body = '{"object": "error", "message": "The model `x` does not exist.", "code": 400}'
    assert judge(Attempt(status=400, body=body)).action is Action.STOP_MODEL


def test_a_burst_of_429s_halves_the_requests_in_flight_once_and_success_restores_them(gateway):
    def room(queue):
        return sum(setattr(queue, "in_flight", count) or queue.may_send for count in range(20))

    queue = Queue(Member(run=Run(protocol={"max_tokens": 1})), resolve(gateway.url), 16)
    queue.taken = 16
    for _ in range(5):
        queue.slow_down(sent_at=0, wait=0)
    assert room(queue) == 8
    for _ in range(200):
        queue.succeeded()
    assert room(queue) == 16


def test_a_gateway_that_allows_two_at_once_is_not_hammered(collect, gateway):
    gateway.script = lambda _: error(429) if gateway.in_flight > 2 else (time.sleep(0.03) or "A")
    collect("--concurrency", 32)
    assert outcomes() == {"answered": 48}
    assert len(gateway.asked) < 48 + 32 + 60


def test_after_429s_the_last_attempt_waits_for_the_models_other_requests(
    collect, gateway, monkeypatch
):
    monkeypatch.setattr(Queue, "slow_down", lambda *_: None)
    numbers, released = itertools.count(), threading.Event()

    def one_slow_request_takes_the_whole_limit(_):
        if (number := next(numbers)) == 0:
            time.sleep(1)
            released.set()
        return "A" if number == 0 or released.is_set() else error(429)

    gateway.script = one_slow_request_takes_the_whole_limit
    collect("--concurrency", 2)
    assert outcomes() == {"answered": 48}


def test_when_replies_cannot_be_stored_no_new_request_starts(collect, gateway, monkeypatch):
    def full(*_):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "record", full)
        patch.setattr("collection.engine.ledger.LEASE", timedelta(0))
        with pytest.raises(
            CommandError, match=r"cannot be stored: database or disk is full.*same command"
        ):
            collect("--concurrency", 3)
    assert len(gateway.asked) <= 6
    collect()
    assert outcomes() == {"answered": 48}


def test_replies_in_hand_are_saved_if_the_database_recovers(collect, gateway, monkeypatch):
    record = Ledger.record

    def locked_once(*_):
        monkeypatch.setattr(Ledger, "record", record)
        raise OperationalError("database is locked")

    monkeypatch.setattr(Ledger, "record", locked_once)
    with pytest.raises(CommandError, match="locked"):
        collect("--concurrency", 3)
    assert outcomes()["answered"] == len(gateway.asked) > 0


def test_a_response_is_committed_before_it_is_read(collect, gateway, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("collection.runs.outcomes.read_reply", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            collect()
    assert Ask.objects.filter(state="stored").count() == len(gateway.asked) > 0
    collect()
    assert (outcomes(), len(gateway.asked)) == ({"answered": 48}, 48)

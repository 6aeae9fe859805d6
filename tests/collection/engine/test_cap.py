"""How far a run's bill can go, as the gateway counts it."""

import threading
import time
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection

from collection.designs import shipped
from collection.engine import control
from collection.engine.ledger import Funds, Ledger, Result
from collection.gateway.costs import Bill
from collection.inputs.roster import RosterEntry
from collection.models import Ask, Attempt, Member, Run
from collection.runs.planning import add_models, create_run
from tests.scripted import WHEN, completion, tiny_battery


def reasoning_for(dollars):
    """One visible token, and reasoning that only the total shows, at $10 a million tokens."""
    usage = {"prompt_tokens": 0, "completion_tokens": 1, "total_tokens": round(dollars * 1e5)}
    time.sleep(0.05)
    return completion("A", provider="Host", usage=usage)


def test_the_cap_holds_with_requests_in_flight_and_across_resumes(paid, gateway):
    gateway.script = lambda _: reasoning_for(0.01)
    for flags in (["--max-cost", 0.205], [], ["--max-cost", 0.205]):
        with pytest.raises(CommandError, match="Raise --max-cost"):
            paid("--max-tokens", 1000, "--concurrency", 32, *flags)
        assert len(gateway.asked) == 20
    paid("--max-cost", 1)
    assert len(gateway.asked) == Ask.objects.filter(outcome="answered").count() == 48


@pytest.mark.parametrize("concurrency", [8, 64])
def test_it_holds_for_a_model_that_bills_far_beyond_its_budget(paid, gateway, concurrency):
    gateway.script = lambda _: reasoning_for(0.36)
    for _ in range(2):
        with pytest.raises(CommandError, match=r"the next request could cost \$0.36"):
            paid("--max-cost", 1, "--concurrency", concurrency)
        assert (len(gateway.asked), Run.objects.get().spent) == (2, pytest.approx(0.72))


@pytest.mark.parametrize(("each", "requests"), [(0.36, 2), (0.6, 1), (3, 1)])
def test_of_several_such_models_only_one_first_reply_can_pass_it(paid, gateway, each, requests):
    gateway.script = lambda _: reasoning_for(each)
    with pytest.raises(CommandError, match="cap is reached"):
        paid("--max-cost", 1, models=["m", "n", "o"])
    assert (gateway.peak, len(gateway.asked)) == (1, requests)
    assert Run.objects.get().spent == pytest.approx(requests * each)


def test_later_replies_that_are_dearer_pass_it_only_by_the_requests_in_flight(paid, gateway):
    gateway.script = lambda request: reasoning_for(0.001 if request.number <= 5 else 0.6)
    with pytest.raises(CommandError, match="cap is reached"):
        paid("--max-cost", 1, "--concurrency", 4)
    assert 5 < len(gateway.asked) <= 5 + 4


def test_once_each_model_has_replied_the_requests_go_together(paid, gateway):
    together = threading.Barrier(6, timeout=60)
    reply = gateway.script
    paid("--max-cost", 5, "--pilot", 1, models=["m", "n", "o"])
    assert gateway.peak == 1

    def script(request):
        if request.number <= 3 + 6:
            together.wait()
        return reply(request)

    gateway.script = script
    paid("--concurrency", 6, models=["m", "n", "o"])
    assert (gateway.peak, len(gateway.asked)) == (6, 3 * 48)


@pytest.mark.parametrize("flags", [["--max-cost", 5], ["--no-cap"]])
def test_a_pause_sends_nothing_more_and_keeps_slow_replies(paid, gateway, monkeypatch, flags):
    monkeypatch.setattr(control, "HEARTBEAT", 600)  # a pause must not wait for one
    reply, slow = gateway.script, threading.Barrier(4, timeout=60)
    paid("--pilot", 1, *flags)

    def script(request):
        if slow.wait() == 0:
            Run.objects.update(paused=True)
            connection.close()
        time.sleep(5)
        return reply(request)

    gateway.script = script
    with pytest.raises(CommandError, match="paused"):
        paid("--concurrency", 4, *flags)
    assert len(gateway.asked) == Ask.objects.filter(outcome="answered").count() == 5
    assert Run.objects.get().maybe_spent == 0

    gateway.script = reply
    paid(*flags)
    assert len(gateway.asked) == 48


@pytest.fixture
def member(db):
    run = create_run("run", tiny_battery(), shipped.protocol())
    [member] = add_models(run, [RosterEntry(name="m")])
    Run.objects.update(max_cost=1)
    Member.objects.update(dearest_reply=0)
    return member


def test_reservations_that_share_a_commit_count_each_other(member):
    ledger = Ledger(member.run)
    asks = ledger.claim(member, 4)
    answers = ledger.reserve(list(zip(asks, [1.1, 0.7, 0.7, 0.3], strict=True)))
    assert answers == [Funds.GONE, Funds.HELD, Funds.BUSY, Funds.HELD]
    assert [Ask.objects.get(pk=ask.pk).reserved for ask in asks] == [0, 0.7, 0, 0.3]


def test_workers_take_turns_at_a_first_request_and_share_what_it_cost(member):
    Member.objects.update(dearest_reply=None)
    one, other = Ledger(member.run), Ledger(member.run)
    [first], [second, third] = one.claim(member, 1), other.claim(member, 2)
    assert one.reserve([(first, 0.01)]) == [Funds.HELD]
    assert other.reserve([(second, 0.01)]) == [Funds.BUSY]

    reply = Attempt(ask=first, kind="reply", status=200, request={}, started_at=WHEN, duration_ms=1)
    one.record([Result(reply, Bill(known=0.4))])
    assert other.reserve([(second, 0.01), (third, 0.01)]) == [Funds.HELD, Funds.BUSY]


def test_what_a_dead_worker_had_in_flight_may_have_been_billed(member, monkeypatch):
    monkeypatch.setattr("collection.engine.ledger.LEASE", timedelta(seconds=-1))
    dead, heir = Ledger(member.run), Ledger(member.run)
    first, second = dead.claim(member, 2)
    assert dead.reserve([(first, 0.7), (second, 0.7)]) == [Funds.HELD, Funds.BUSY]
    assert heir.claim(member, 2) == [first, second]
    assert heir.reserve([(first, 0.7)]) == [Funds.GONE]
    assert Run.objects.values_list("spent", "maybe_spent").get() == (0, 0.7)

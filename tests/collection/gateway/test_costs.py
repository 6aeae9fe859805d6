from datetime import timedelta

import pytest
from django.core.management import CommandError

from collection.designs import shipped
from collection.engine.leases import Funds, Ledger
from collection.gateway.costs import estimate
from collection.inputs.roster import Entry
from collection.models import Ask, Member, Run
from collection.runs.planning import add_models, create_run
from tests.scripted import completion, tiny_battery
from tests.scripted_gateway import Response

# At the scripted gateway's prices: $1 a million tokens in, $10 out.
THINKER = completion("A") | {"usage": {"prompt_tokens": 100, "completion_tokens": 990}}
EACH = 0.01


def test_a_dry_run_prices_the_rest_from_a_pilot_that_is_kept(collect, gateway):
    gateway.list_models("m")
    gateway.script = lambda _: THINKER
    printed = collect("--dry-run")
    assert len(gateway.asked) == 8
    assert set(Ask.objects.filter(outcome="answered").values_list("question", flat=True)) == {
        "week-away",
        "plans-pay-off",
    }
    priced = estimate(Member.objects.get())
    assert (priced.asks, priced.expected) == (40, pytest.approx(40 * EACH))
    assert 40 * 2 * 0.08 < priced.worst < 40 * 2 * 0.081
    assert "$0.4000" in printed
    collect("--dry-run")
    collect()
    assert (len(gateway.asked), Run.objects.get().spent) == (48, pytest.approx(48 * EACH))


def test_the_expectation_allows_for_second_asks(collect, gateway):
    gateway.list_models("m")
    gateway.script = lambda _: THINKER | {"choices": completion("ABSTAIN")["choices"]}
    collect("--dry-run")
    assert estimate(Member.objects.get()).expected == pytest.approx((40 * 2 + 8) * EACH)


def test_a_dry_run_without_prices_asks_nothing_and_does_not_say_free(collect, gateway):
    printed = collect("--dry-run")
    assert (gateway.asked, Run.objects.count()) == ([], 0)
    assert printed.split("total")[1].split()[:5] == ["48", "0", "0", "unknown", "unknown"]


@pytest.mark.parametrize("pricing", [{}, {"prompt": "-1", "completion": "-1"}, None])
def test_a_cap_needs_known_prices(collect, gateway, pricing):
    gateway.models = [{"id": "m", "pricing": pricing}]
    with pytest.raises(CommandError, match="needs known prices"):
        collect("--max-cost", 5)
    assert gateway.asked == []


def test_a_roster_can_give_the_price(collect, gateway, write_yaml):
    gateway.script = lambda _: THINKER
    collect(
        "--max-cost",
        5,
        "--roster",
        write_yaml({"models": [{"name": "m", "price": {"input": 1, "output": 10}}]}),
    )
    assert Run.objects.get().spent == pytest.approx(48 * EACH)


def test_the_cap_holds_with_requests_in_flight_and_across_resumes(collect, gateway):
    gateway.list_models("m")
    gateway.script = lambda _: THINKER
    for flags in (["--max-cost", 0.205], [], ["--max-cost", 0.205]):
        with pytest.raises(CommandError, match="Raise --max-cost"):
            collect("--max-tokens", 1000, "--concurrency", 32, *flags)
        assert len(gateway.asked) == 20
    collect("--max-cost", 1)
    assert len(gateway.asked) == Ask.objects.filter(outcome="answered").count() == 48


def test_a_request_of_unknown_fate_counts_at_its_worst_case(collect, gateway):
    gateway.list_models("m")
    gateway.script = lambda request: [None, Response("", 503), THINKER][min(request.number - 1, 2)]
    collect("--max-cost", 5)
    assert 0.08 < Run.objects.get().spent - 48 * EACH < 0.081


def test_reservations_that_share_a_commit_count_each_other(db):
    run = create_run("run", tiny_battery(), shipped.protocol())
    [member] = add_models(run, [Entry(name="m")])
    Run.objects.update(max_cost=1)
    ledger = Ledger(run)
    asks = ledger.claim(member, 4)
    answers = ledger.reserve_all(list(zip(asks, [1.1, 0.7, 0.7, 0.3], strict=True)))
    assert answers == [Funds.GONE, Funds.HELD, Funds.BUSY, Funds.HELD]
    assert [Ask.objects.get(pk=ask.pk).reserved for ask in asks] == [0, 0.7, 0, 0.3]


def test_what_a_dead_worker_had_in_flight_counts_as_spent(db, monkeypatch):
    run = create_run("run", tiny_battery(), shipped.protocol())
    [member] = add_models(run, [Entry(name="m")])
    Run.objects.update(max_cost=1)
    monkeypatch.setattr("collection.engine.leases.LEASE", timedelta(seconds=-1))
    dead, heir = Ledger(run), Ledger(run)
    first, second = dead.claim(member, 2)
    assert (dead.reserve(first, 0.7), dead.reserve(second, 0.7)) == (Funds.HELD, Funds.BUSY)
    assert heir.claim(member, 2) == [first, second]
    assert (Run.objects.get().spent, heir.reserve(first, 0.7)) == (0.7, Funds.GONE)

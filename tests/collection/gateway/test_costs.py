"""Prices, estimates, and what a response is counted as."""

import pytest
from django.core.management import CommandError

from collection.engine.progress import dollars
from collection.gateway.costs import estimate
from collection.models import Ask, Member, Run
from tests.scripted import completion
from tests.scripted_gateway import Response, error

# At the scripted gateway's prices: $1 a million tokens in, $10 out.
THINKER = completion("A", provider="Host") | {
    "usage": {"prompt_tokens": 100, "completion_tokens": 990}
}
EACH = 0.01
PER_MILLION = [{"id": "m", "pricing": {"prompt": 1, "completion": 10}}]


@pytest.fixture
def roster(write_yaml):
    return "--roster", write_yaml({"models": [{"name": "m", "price": {"input": 1, "output": 10}}]})


def test_a_pilot_prices_the_rest_and_is_kept(paid, gateway):
    gateway.script = lambda _: THINKER
    printed = paid("--dry-run", "--pilot", 8, "--max-cost", 5)
    assert len(gateway.asked) == 8
    asked = set(Ask.objects.filter(outcome="answered").values_list("question", flat=True))
    assert asked == {"week-away", "plans-pay-off"}

    priced = estimate(Member.objects.get())
    assert (priced.asks, priced.expected) == (40, pytest.approx(40 * EACH))
    assert 40 * 2 * 0.08 < priced.worst < 40 * 2 * 0.081
    assert " $0.40 " in printed

    paid("--pilot", 8)
    assert len(gateway.asked) == 8
    paid()
    assert (len(gateway.asked), Run.objects.get().spent) == (48, pytest.approx(48 * EACH))


def test_the_expectation_allows_for_second_asks(paid, gateway):
    gateway.script = lambda _: THINKER | {"choices": completion("ABSTAIN")["choices"]}
    paid("--pilot", 8, "--no-cap")
    assert estimate(Member.objects.get()).expected == pytest.approx((40 * 2 + 8) * EACH)


def test_the_worst_case_rises_to_a_reply_that_was_billed_beyond_its_budget(paid, gateway):
    gateway.script = lambda _: THINKER | {"usage": {"cost": 0.36}}
    paid("--pilot", 1, "--max-cost", 1)
    assert estimate(Member.objects.get()).worst == pytest.approx(47 * 2 * 0.36)


def test_a_dry_run_without_prices_does_not_say_free(collect, gateway):
    printed = collect("--dry-run")
    assert (gateway.asked, Run.objects.count()) == ([], 0)
    assert printed.split("total")[1].split()[:5] == ["48", "0", "0", "unknown", "unknown"]


@pytest.mark.parametrize("pricing", [{}, {"prompt": "-1", "completion": "-1"}, None])
def test_a_cap_needs_known_prices(paid, gateway, pricing):
    gateway.models = [{"id": "m", "pricing": pricing}]
    with pytest.raises(CommandError, match="needs known prices"):
        paid("--max-cost", 5)
    assert gateway.asked == []


def test_a_price_that_another_server_lists_is_not_taken_to_be_per_token(collect, gateway, roster):
    gateway.models, gateway.script = PER_MILLION, lambda _: THINKER
    assert collect("--dry-run").split("total")[1].split()[4] == "unknown"
    for flags in ([], ["--max-cost", 5]):
        with pytest.raises(CommandError, match="does not say for how many tokens"):
            collect(*flags, waive=False)
    assert gateway.asked == []

    collect("--max-cost", 5, *roster)
    assert Run.objects.get().spent == pytest.approx(48 * EACH)


@pytest.mark.parametrize("listed", [PER_MILLION[0]["pricing"], {"prompt": 0, "completion": 0}])
def test_a_rosters_price_corrects_a_services_list_for_the_whole_run(paid, gateway, roster, listed):
    gateway.models, gateway.script = [{"id": "m", "pricing": listed}], lambda _: THINKER
    paid("--max-cost", 5, "--pilot", 2, *roster)
    paid()
    assert Run.objects.get().spent == pytest.approx(48 * EACH)


@pytest.mark.parametrize(
    ("response", "may_be_billed"),
    [
        (None, True),
        (THINKER | {"usage": None}, True),
        (Response("", 503), False),
        (error(429), False),
    ],
)
def test_a_request_of_unknown_cost_is_counted_apart_at_its_worst_case(
    paid, gateway, response, may_be_billed
):
    gateway.script = lambda request: response if request.number == 1 else THINKER
    printed = paid("--max-cost", 5)
    run = Run.objects.get()
    assert run.spent == pytest.approx((len(gateway.asked) - 1) * EACH)
    assert run.maybe_spent == pytest.approx(0.0805 if may_be_billed else 0, abs=0.0005)
    assert ("more may have been billed" in printed) == may_be_billed


def test_a_small_amount_is_never_shown_as_nothing():
    amounts = [None, 0, 0.00002, 0.0163, 0.083, 0.5, 0.99999, 1234.5]
    assert [dollars(amount) for amount in amounts] == [
        "unknown", "$0.00", "under $0.0001", "$0.0163", "$0.083", "$0.50", "$1.00", "$1,234.50",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("usage", "headers", "each"),
    [
        (THINKER["usage"], {"x-litellm-response-cost": "0.0"}, EACH),
        (THINKER["usage"] | {"cost": 0}, {}, EACH),
        ({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}, {}, 0.08),
    ],
)
def test_a_proxy_that_reports_zero_for_a_priced_model_does_not_lift_the_cap(
    paid, gateway, usage, headers, each
):
    gateway.script = lambda _: Response(body=THINKER | {"usage": usage}, headers=headers)
    with pytest.raises(CommandError, match="cap is reached"):
        paid("--max-cost", 0.2)

    run = Run.objects.get()
    assert 0 < len(gateway.asked) * each <= 0.2
    assert run.spent == 0
    assert run.maybe_spent == pytest.approx(len(gateway.asked) * each, rel=0.02)

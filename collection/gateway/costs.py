"""What requests cost, in US dollars: at worst, as charged, and as a pilot leads one to expect."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from collection.gateway.diagnosis import NOT_SENT
from collection.gateway.responses import Reply, error_of, parse, unpack
from collection.inputs.roster import Price
from collection.models import Ask, Attempt, Member, Outcome, State

# What a chat template may add to a prompt.
TEMPLATE_TOKENS = 100


@dataclass(frozen=True)
class Estimate:
    model: str
    asks: int
    carried: int
    done: int
    replies_seen: int
    expected: float | None
    worst: float | None


def worst_case(price: Price, messages: list[dict[str, str]], max_tokens: int) -> float:
    """No token is shorter than a byte."""
    return price.of(
        sum(len(message["content"].encode()) for message in messages) + TEMPLATE_TOKENS, max_tokens
    )


def charge(attempt: Attempt, price: Price | None, max_tokens: int) -> float:
    """What to count against the cap.

    A request that may have run unseen counts at its worst case.
    """
    known = _cost(unpack(attempt.status, attempt.headers, attempt.body), price)
    if known is not None:
        return known
    # An error is not billed, even inside a 200, unless its response counts tokens.
    refused = attempt.error.startswith((NOT_SENT, "HTTP 4")) or (attempt.status or 200) != 200
    if price is None or refused or error_of(parse(attempt.body)):
        return 0
    return worst_case(price, attempt.request["messages"], max_tokens)


def pilot_asks(member: Member, size: int) -> list[int]:
    """Pending asks from all over the battery, enough to bring the replies up to `size`."""
    wanted = size - member.asks.filter(state=State.DONE).exclude(outcome=Outcome.FAILED).count()
    pending = list(
        member.asks.filter(state=State.PENDING).order_by("pk").values_list("pk", flat=True)
    )
    count = min(wanted, len(pending))
    return [pending[index * len(pending) // count] for index in range(count)]


def estimate(member: Member) -> Estimate:
    """For the asks that remain.

    At worst each uses its whole budget, and needs its second ask or samples.
    """
    price = Price.model_validate(member.price) if member.price else None
    by_state = defaultdict(list)
    for ask in member.asks.defer("options", "facts", "reply"):
        by_state[ask.state].append(ask)
    pending, done = by_state[State.PENDING], by_state[State.DONE]
    costs = [cost for ask in done if (cost := _cost(ask, price)) is not None]
    carried = sum(ask.source_run != member.run.name for ask in done)
    return Estimate(
        model=member.name,
        asks=len(pending),
        carried=carried,
        done=len(done) - carried,
        replies_seen=len(costs),
        expected=_expected(
            pending, done, costs, sampling=any(not ask.samples for ask in pending + done)
        ),
        worst=_worst(pending, price, member.run.protocol["max_tokens"]),
    )


def _expected(
    pending: list[Ask], done: list[Ask], costs: list[float], *, sampling: bool
) -> float | None:
    """`sampling` says that the gateway has been seen to give no probabilities for this model."""
    if not pending or not costs:
        return None if pending else 0
    declines = fmean([ask.outcome == Outcome.DECLINED for ask in done if ask.number == 1])
    return fmean(costs) * sum(
        max(1, sampling * ask.samples) + declines * bool(ask.second_messages) for ask in pending
    )


def _worst(pending: list[Ask], price: Price | None, max_tokens: int) -> float | None:
    if price is None:
        return None if pending else 0
    return sum(
        max(1, ask.samples)
        * worst_case(price, messages, ask.parameters.get("max_tokens", max_tokens))
        for ask in pending
        for messages in (ask.messages, ask.second_messages)
        if messages
    )


def _cost(reply: Reply | Ask, price: Price | None) -> float | None:
    if reply.cost is not None:
        return reply.cost
    if price is None or reply.prompt_tokens is None or reply.completion_tokens is None:
        return None
    return price.of(reply.prompt_tokens, reply.completion_tokens)

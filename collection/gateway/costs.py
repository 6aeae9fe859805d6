"""What requests cost, in US dollars: at worst, as billed, and as a pilot leads one to expect."""

from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import fmean

from collection.gateway.diagnosis import NOT_SENT
from collection.gateway.responses import Reply, amount, error_of, parse, unpack
from collection.inputs.battery import Battery
from collection.inputs.protocol import REASON_ASK
from collection.inputs.roster import Price
from collection.models import Ask, Attempt, Kind, Member, Outcome, State
from collection.reading import is_cut

# What a chat template may add to a prompt.
TEMPLATE_TOKENS = 100
# What an embedding model may add to a text.
MARKER_TOKENS = 4
# What a reason is expected to take beyond an answer, which is mostly a letter.
SENTENCE_TOKENS = 50
# A LiteLLM proxy reports a cost here, and not in the body.
COST_HEADER = "x-litellm-response-cost"


@dataclass(frozen=True)
class Bill:
    # What a response reported, as a cost or in tokens.
    known: float = 0
    # The worst case of a request that may have run, and whose cost was never reported.
    possible: float = 0

    def __add__(self, other: "Bill") -> "Bill":
        return Bill(self.known + other.known, self.possible + other.possible)


@dataclass(frozen=True)
class Estimate:
    model: str
    asks: int
    carried: int
    done: int
    replies_seen: int
    expected: float | None
    worst: float | None
    # A reply has cost more than its price and token budget allow.
    over_budget: bool = False


def price_of(member: Member) -> Price | None:
    return Price.model_validate(member.price) if member.price else None


def worst_case(price: Price, messages: list[dict[str, str]], max_tokens: int) -> float:
    """For a reply that keeps to its budget. No token is shorter than a byte."""
    prompt_bytes = sum(len(message["content"].encode()) for message in messages)
    return price.of(prompt_bytes + TEMPLATE_TOKENS, max_tokens)


def worst_case_of_embedding(price: Price | None, texts: list[str]) -> float:
    tokens = sum(len(text.encode()) + MARKER_TOKENS for text in texts)
    return price.of(tokens, 0) if price else 0


def bill_for(attempt: Attempt, price: Price | None, worst: float) -> Bill:
    reply = unpack(attempt.status, attempt.headers, attempt.body)
    if reply.cost is None:
        reply = replace(reply, cost=amount(attempt.headers.get(COST_HEADER)))
    if attempt.kind == Kind.EMBEDDING:
        reply = replace(reply, completion_tokens=0)

    known = _cost(reply, price)
    if known:
        return Bill(known=known)
    if _turned_away(attempt) and not is_cut(reply.finish_reason):
        return Bill()
    if known is None:
        return Bill(possible=worst)

    # A proxy reports 0 for what it cannot price or count. That does not make a priced model free.
    if price is None:
        return Bill()
    by_tokens = _cost(replace(reply, cost=None), price)
    return Bill(possible=by_tokens or worst)


def _turned_away(attempt: Attempt) -> bool:
    """An error is not billed, even inside a 200."""
    if attempt.error.startswith(NOT_SENT):
        return True
    return attempt.status not in (None, 200) or error_of(parse(attempt.body)) is not None


def pilot_asks(member: Member, size: int) -> list[int]:
    """Pending asks from all over the battery, enough to bring the replies up to `size`."""
    wanted = size - member.asks.filter(state=State.DONE).exclude(outcome=Outcome.FAILED).count()
    pending = list(
        member.asks.filter(state=State.PENDING).order_by("pk").values_list("pk", flat=True)
    )
    count = min(wanted, len(pending))
    return [pending[index * len(pending) // count] for index in range(count)]


def estimate(member: Member) -> Estimate:
    """For the asks that remain."""
    price = price_of(member)
    by_state = defaultdict(list)
    for ask in member.asks.defer("options", "facts", "reply"):
        by_state[ask.state].append(ask)
    pending, done = by_state[State.PENDING], by_state[State.DONE]

    costs = [cost for ask in done if (cost := _cost(ask, price)) is not None]
    carried = sum(ask.source_run != member.run.name for ask in done)
    pending += _reasons_to_come(member, pending, done)
    return Estimate(
        model=member.name,
        asks=len(pending),
        carried=carried,
        done=len(done) - carried,
        replies_seen=len(costs),
        expected=_expected(pending, done, costs, price),
        worst=_worst(member, pending, price, dearest=max(costs, default=0)),
        over_budget=any(_over_budget(member, ask, price) for ask in done),
    )


def _reasons_to_come(member: Member, pending: list[Ask], done: list[Ask]) -> list[Ask]:
    """Stand-ins for the reason asks that cannot be planned until their questions are answered."""
    request = member.run.protocol.get("reasons")
    if not (request and member.scored):
        return []

    quiz = {question.id for question in Battery.model_validate(member.run.battery).quiz}
    quiz -= {ask.question for ask in pending + done if ask.number == REASON_ASK}
    unanswered = {ask.question: ask for ask in pending if ask.number == 1 and ask.question in quiz}

    # The reply that will be replayed is not known yet, and could fill the budget.
    turns = [
        {"role": "assistant", "content": " " * member.run.protocol["max_tokens"]},
        {"role": "user", "content": request},
    ]
    return [Ask(number=REASON_ASK, messages=[*ask.messages, *turns]) for ask in unanswered.values()]


def total_of(estimates: list[Estimate]) -> Estimate:
    return Estimate(
        model="total",
        asks=sum(one.asks for one in estimates),
        carried=sum(one.carried for one in estimates),
        done=sum(one.done for one in estimates),
        replies_seen=sum(one.replies_seen for one in estimates),
        expected=_sum_if_known([one.expected for one in estimates]),
        worst=_sum_if_known([one.worst for one in estimates]),
        over_budget=any(one.over_budget for one in estimates),
    )


def _sum_if_known(amounts: list[float | None]) -> float | None:
    return None if None in amounts else sum(filter(None, amounts))


def _expected(
    pending: list[Ask], done: list[Ask], costs: list[float], price: Price | None
) -> float | None:
    """The mean cost so far, for as many requests as the replies so far lead one to expect."""
    if not pending:
        return 0
    if not costs:
        return None

    declines = fmean([ask.outcome == Outcome.DECLINED for ask in done if ask.number == 1])
    # Further samples are planned only once the gateway has given no probabilities.
    sampling = any(not ask.samples for ask in pending + done)
    requests = 0.0
    for ask in pending:
        requests += max(1, ask.samples) if sampling else 1
        if ask.second_messages:
            requests += declines

    reasons = sum(ask.number == REASON_ASK for ask in pending)
    sentences = price.of(0, reasons * SENTENCE_TOKENS) if price else 0
    return fmean(costs) * requests + sentences


def _worst(member: Member, pending: list[Ask], price: Price | None, dearest: float) -> float | None:
    """Each ask uses its whole budget, or costs as much as the dearest reply, and is repeated."""
    if not pending:
        return 0
    if price is None:
        return None

    total = 0.0
    for ask in pending:
        budget = _budget(member, ask)
        sentence = price.of(0, SENTENCE_TOKENS) if ask.number == REASON_ASK else 0
        for messages in filter(None, (ask.messages, ask.second_messages)):
            each = max(worst_case(price, messages, budget), dearest + sentence)
            total += max(1, ask.samples) * each
    return total


def _over_budget(member: Member, ask: Ask, price: Price | None) -> bool:
    """A carried reply may have had another price."""
    cost = _cost(ask, price)
    if price is None or cost is None or ask.source_run != member.run.name:
        return False
    return cost > worst_case(price, ask.messages, _budget(member, ask))


def _budget(member: Member, ask: Ask) -> int:
    return ask.parameters.get("max_tokens", member.run.protocol["max_tokens"])


def _cost(reply: Reply | Ask, price: Price | None) -> float | None:
    if reply.cost is not None:
        return reply.cost
    if price is None or reply.prompt_tokens is None or reply.completion_tokens is None:
        return None
    return price.of(reply.prompt_tokens, reply.completion_tokens)

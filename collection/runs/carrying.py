"""Reuses a model's earlier answers to questions that are asked in exactly the same way."""

from collections import defaultdict
from copy import copy

from collection.designs import variants
from collection.designs.dispatch import Asked
from collection.errors import Problem
from collection.inputs.protocol import REASON_ASK, Protocol
from collection.inputs.roster import decoding_of
from collection.inputs.variants import Variant, asking_of
from collection.models import Ask, Attempt, Member, Run, State
from collection.reading import READER_VERSION, is_cut
from collection.runs.outcomes import second_asks
from collection.runs.rereading import reread_asks


def carry(source: Member, planned: list[Ask]) -> list[Ask]:
    """Copies what can be carried, with its attempts and second asks.

    Returns the asks that remain.
    """
    member = planned[0].member
    if _settings(source) != _settings(member):
        return planned
    if member.run.protocol.get("elsewhere", {}).get("shuffled"):
        planned = _in_drawn_orders(planned, source)
    earlier, wanted = _by_question(list(source.asks.order_by("pk"))), _by_question(planned)
    same = [q for q, asks in wanted.items() if _same_question(earlier[q], asks)]
    kept = [
        q for q in same if _same_budget(source.run, member.run.protocol["max_tokens"], earlier[q])
    ]
    kept = [q for q in kept if _probabilities(earlier[q]) or not _probabilities(wanted[q])]
    # A failed attempt of an ask that is still pending stays traceable too.
    originals = [ask for question in kept for ask in earlier[question]]
    if _asks_other_reasons(source.run, member.run):
        originals = [ask for ask in originals if ask.number != REASON_ASK]
    copies = Ask.objects.bulk_create([_copy(ask, member) for ask in originals], batch_size=500)
    _copy_attempts(source, {old.pk: new for old, new in zip(originals, copies, strict=True)})
    Ask.objects.bulk_create(second_asks(copies, member.run), ignore_conflicts=True)
    read_by_others = source.run.protocol.get("elsewhere", {}).get("read")
    if source.run.reader_version != READER_VERSION and not read_by_others:
        reread_asks(member.run, member.asks.all())
    _keep_hidden(source, member, originals)
    if source.run.imported and kept:
        Run.objects.filter(pk=member.run.pk).update(imported=True)
    return [ask for ask in planned if ask.question not in kept]


def carries_whole(source: Member, asked: Asked, protocol: Protocol) -> bool:
    """Whether a run that asks in this way would have no first ask left to make of the model."""
    earlier = list(source.asks.filter(number=1).exclude(state=State.PENDING).defer("messages"))
    answered = {(ask.key, ask.fingerprint) for ask in earlier}
    try:
        plan = variants.expand(asked, protocol, Variant.in_details(source.details))
    except Problem:  # its language is no longer translated in full
        return False
    planned = {(one.key, one.fingerprint) for one in plan if one.samples}
    same_choices = source.run.protocol.get("choice_tokens") == protocol.choice_tokens
    same_budget = _same_budget(source.run, protocol.max_tokens, earlier)
    return planned <= answered and same_choices and same_budget


def _in_drawn_orders(planned: list[Ask], source: Member) -> list[Ask]:
    """The plan has both orders of each repeat, of which the source was asked one."""
    made = {ask.key for ask in source.asks.filter(number=1).defer("messages", "reply")}
    return [ask for ask in planned if ask.key in made]


def _asks_other_reasons(source: Run, run: Run) -> bool:
    """Reasons are carried unless the new run wants none, or asks for them in other words."""
    earlier = source.protocol.get("reasons")
    return bool(earlier) and earlier != run.protocol.get("reasons")


def _keep_hidden(source: Member, member: Member, carried: list[Ask]) -> None:
    explained = {ask.question for ask in carried if ask.number == REASON_ASK}
    if hidden := explained.intersection(source.hidden_reasons):
        member.hidden_reasons = sorted(hidden)
        member.save(update_fields=["hidden_reasons"])


def _settings(member: Member) -> tuple[object, ...]:
    return decoding_of(member.request), asking_of(Variant.in_details(member.details))


def _by_question(asks: list[Ask]) -> dict[str, list[Ask]]:
    grouped = defaultdict(list)
    for ask in asks:
        grouped[ask.question].append(ask)
    return grouped


def _same_question(earlier: list[Ask], wanted: list[Ask]) -> bool:
    """The hash could be stale or edited, so the record itself is compared as well."""
    # Where others asked, the plan has no prompt to set beside the one in their table.
    known = bool(wanted[0].prompt)

    def record(asks: list[Ask]) -> dict[object, object]:
        return {
            a.key: (
                a.fingerprint,
                known and a.messages,
                a.options,
                a.facts,
                a.samples,
                a.parameters.get("max_tokens"),
            )
            for a in asks
            if a.number == 1 and a.samples
        }

    return record(earlier) == record(wanted)


def _probabilities(asks: list[Ask]) -> bool:
    """Whether they were asked for. Answers that have them also serve a run that wants none."""
    return any(ask.parameters.get("logprobs") for ask in asks)


def _same_budget(source: Run, now: int, earlier: list[Ask]) -> bool:
    """A larger budget would have changed nothing for replies that ended by themselves."""
    before = source.protocol["max_tokens"]
    cut_off = any(is_cut(ask.finish_reason) and ask.number != REASON_ASK for ask in earlier)
    return now == before or (now > before and not cut_off)


def _copy(ask: Ask, member: Member) -> Ask:
    new = copy(ask)
    new.pk, new.run, new.member = None, member.run, member
    new.original_id = ask.original_id or ask.pk
    new.leased_by, new.leased_until, new.reserved = "", None, 0
    # What others left unasked, this run will never ask either.
    if new.state == State.PENDING and not member.run.protocol.get("elsewhere"):
        new.source_run = member.run.name
    return new


def _copy_attempts(source: Member, copies: dict[int, Ask]) -> None:
    attempts = [
        a for a in Attempt.objects.filter(ask__member=source).order_by("pk") if a.ask_id in copies
    ]
    for attempt in attempts:
        attempt.original_id = attempt.original_id or attempt.pk
        attempt.pk, attempt.ask = None, copies[attempt.ask_id]
    Attempt.objects.bulk_create(attempts, batch_size=200)

"""Asks each scored model why it gave its usual answer to each quiz question."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from collection.designs import reasons
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.documents import content_hash
from collection.inputs.protocol import REASON_ASK
from collection.models import Ask, Member, Outcome, Run, State


@transaction.atomic
def set_reasons(run: Run, wanted: bool) -> None:
    """Turns a draft's reasons on or off. Those that a model has given are kept either way."""
    Run.objects.select_for_update(no_key=True).get(pk=run.pk).require_draft()
    run.refresh_from_db(fields=["protocol"])
    if wanted:
        reasons.require_possible(run.design, run.protocol.get("elsewhere"))
        run.protocol.setdefault("reasons", reasons.REQUEST)
    else:
        run.protocol.pop("reasons", None)
        _unsent(run.asks.all()).delete()
    run.save(update_fields=["protocol"])
    plan_reasons(run, run.members.all())


def plan_reasons(run: Run, members: Iterable[Member]) -> None:
    """Adds the asks that are now owed, and removes unsent ones that no longer are.

    A reason is owed once all the first asks of its question have ended. Safe to repeat.
    """
    if not run.protocol.get("reasons"):
        return
    quiz = [question.id for question in Battery.model_validate(run.battery).quiz]
    for member in members:
        _plan_for(run, member, quiz)


@transaction.atomic
def hide_reason(member: Member, question: str, hidden: bool = True) -> None:
    """Keeps a reason off the pages, or lets it back. The bundle holds it either way."""
    Run.objects.select_for_update(no_key=True).get(pk=member.run_id).require_draft()
    if not member.asks.filter(question=question, number=REASON_ASK).exists():
        raise Problem(f"{member.display_name} has no reason for the question '{question[:100]}'.")

    member.refresh_from_db(fields=["hidden_reasons"])
    questions = set(member.hidden_reasons) - {question}
    if hidden:
        questions.add(question)
    member.hidden_reasons = sorted(questions)
    member.save(update_fields=["hidden_reasons"])


def reason_ask(first: Ask, request: str) -> Ask:
    """A pending ask that explains `first`.

    A reason that came with an imported answer has an empty `request`, and replays nothing.
    """
    context = reasons.replayed(first.messages, first.reply or "") if request else []
    messages = [*context, {"role": "user", "content": request}]
    return Ask(
        run=first.run,
        member_id=first.member_id,
        question=first.question,
        condition=first.condition,
        phrasing=first.phrasing,
        order=first.order,
        repeat=first.repeat,
        number=REASON_ASK,
        messages=messages,
        options=[],
        facts={"context": context},
        fingerprint=content_hash(messages),
        source_run=first.run.name,
    )


@transaction.atomic
def _plan_for(run: Run, member: Member, quiz: list[str]) -> None:
    if Run.objects.select_for_update(no_key=True).only("frozen").get(pk=run.pk).frozen:
        return
    if not Member.objects.filter(pk=member.pk, scored=True).exists():
        _unsent(member.asks.all()).delete()
        return

    by_question = defaultdict(list)
    asks = member.asks.filter(question__in=quiz).defer("messages", "second_messages", "facts")
    for ask in asks.order_by("phrasing", "order", "repeat"):
        by_question[ask.question].append(ask)

    for of_question in by_question.values():
        usual = _giving_usual_answer([ask for ask in of_question if ask.number == 1])
        places = {ask.key for ask in usual}
        made = [ask for ask in of_question if ask.number == REASON_ASK]

        if outdated := [ask.pk for ask in made if ask.key not in places]:
            _unsent(Ask.objects.filter(pk__in=outdated)).delete()
        if usual and not any(ask.key in places for ask in made):
            usual[0].run = run
            reason_ask(usual[0], run.protocol["reasons"]).save()


def _giving_usual_answer(first_asks: list[Ask]) -> list[Ask]:
    """Empty while any of them has yet to end."""
    answered = [ask for ask in first_asks if ask.outcome == Outcome.ANSWERED]
    if not answered or any(ask.state != State.DONE for ask in first_asks):
        return []

    # The first of them has the options in the battery's order.
    options = [option["value"] for option in first_asks[0].options]
    values = [ask.value for ask in answered if ask.value is not None]
    usual = reasons.usual_answer(values, options)
    return [ask for ask in answered if ask.value == usual]


def _unsent(asks: QuerySet[Ask]) -> QuerySet[Ask]:
    """The reason asks among them that have no reply, and that no worker holds."""
    free = Q(leased_until=None) | Q(leased_until__lt=Now())
    return asks.filter(free, number=REASON_ASK, state=State.PENDING, reserved=0)

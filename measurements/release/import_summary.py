"""What the person who imported a table should know of the run, in the terminal and the admin."""

from collections.abc import Iterator

from collection.gateway.public_names import public_name
from collection.inputs.battery import Battery
from collection.inputs.protocol import REASON_ASK, Protocol
from collection.inputs.variants import Variant
from collection.models import Run
from measurements.release.missing_rows import Loss, losses

MOST_MODELS_NAMED = 10
MOST_IN_A_LIST = 5


def import_summary(run: Run) -> list[str]:
    """Sentences. There are none for a plain table with every row."""
    battery = Battery.model_validate(run.battery)
    protocol = Protocol.model_validate(run.protocol)
    return [
        *_shuffling(protocol),
        *_variants(run),
        *_withheld_names(run),
        *_reasons(run, battery),
        *_missing_rows(run, battery, protocol),
    ]


def _shuffling(protocol: Protocol) -> Iterator[str]:
    if protocol.shuffled:
        yield (
            "No repeat has both option orders, so the options count as shuffled for each ask. "
            "If both were meant to be asked, import the table again with orders set to 2."
        )


def _variants(run: Run) -> Iterator[str]:
    members = list(run.members.all())
    variants = [member for member in members if Variant.in_details(member.details)]
    if not variants:
        return
    yield f"Variants, each measured by itself: {len(variants):,}."
    if not any(member.scored for member in members):
        yield (
            "No model is scored, so the run can be analysed but cannot serve a quiz. "
            f"To score a variant, give a roster with its name, such as {variants[0].name}, "
            "and `scored: true`."
        )


def _withheld_names(run: Run) -> Iterator[str]:
    names = {member.requested for member in run.members.all()}
    if withheld := sorted(name for name in names if public_name(name) != name):
        yield (
            "A name that looks like a path or an address is withheld from the bundle and its "
            f"pages: {_named(withheld)}. To have it shown, write it in the table as maker/model."
        )


def _reasons(run: Run, battery: Battery) -> Iterator[str]:
    reasons = run.asks.filter(number=REASON_ASK)
    if kept := reasons.count():
        in_quiz = reasons.filter(question__in=[one.id for one in battery.quiz]).count()
        yield f"Reasons kept: {kept:,}."
        if in_quiz < kept:
            yield f"Pages show reasons only for quiz questions, and those have {in_quiz:,}."


def _missing_rows(run: Run, battery: Battery, protocol: Protocol) -> Iterator[str]:
    missing = run.asks.filter(outcome=None).count()
    if not missing:
        return

    if missing == 1:
        yield "1 ask has no row. It is missing."
    elif protocol.exit:
        yield f"{missing:,} asks have no row, counting the second asks that declines owe."
    else:
        yield f"{missing:,} asks have no row. They are missing."

    lost = losses(run, battery, protocol)
    for loss in lost[:MOST_MODELS_NAMED]:
        yield from _loss(loss, battery)
    if others := lost[MOST_MODELS_NAMED:]:
        yield f"Further models that lose a position or the signal check: {len(others):,}."

    if any(loss.on_all_questions or loss.on_quiz_questions for loss in lost):
        yield (
            f"To count, a position needs answers to {protocol.coverage:.0%} of its asks, on enough "
            "of its questions. One that does not count has no interval, and is left out of a "
            "visitor's match."
        )
    else:
        yield "No position stops counting for that. Some rest on fewer answers."

    if lost and protocol.elsewhere and protocol.orders == 2 and not protocol.shuffled:
        yield (
            "If the options were shuffled for each ask, number each question's repeats straight "
            "through, whatever their order, and do not set the number of orders."
        )


def _loss(loss: Loss, battery: Battery) -> Iterator[str]:
    if loss.on_all_questions:
        yield (
            f"That costs {loss.model} its position on {len(loss.on_all_questions):,} of "
            f"{len(battery.dimensions):,} dimensions: {_named(loss.on_all_questions)}."
        )
    if quiz_only := [one for one in loss.on_quiz_questions if one not in loss.on_all_questions]:
        yield (
            f"On the quiz's questions alone, it costs {loss.model} its position on: "
            f"{_named(quiz_only)}."
        )
    if loss.signal_check:
        yield (
            f"{loss.model} gets no signal check, as too few questions have answers in both orders."
        )


def _named(names: list[str]) -> str:
    named = ", ".join(names[:MOST_IN_A_LIST])
    others = len(names) - MOST_IN_A_LIST
    return f"{named} and {others:,} more" if others > 0 else named

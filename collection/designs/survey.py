"""The survey: every question in each phrasing and option order, as often as the protocol says."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from string import ascii_uppercase
from typing import Any

from collection.designs import Planned
from collection.errors import Problem
from collection.inputs.battery import Battery, Option, Question
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol

STOPS = 10
# The shipped protocol's. A run's own are `Protocol.cells`.
CELLS = list(product((1, 2, 3), (1, 2)))


def expand(battery: Battery, protocol: Protocol) -> Iterator[Planned]:
    """A cell's repeats come in a row, so that a local server can reuse the prompt."""
    battery = as_asked(battery, protocol)
    require_phrasings(battery, protocol)
    for question in battery.questions:
        digest = fingerprint(question, protocol)
        text = cache(partial(prompt, question, protocol))
        options = {order: shown_options(question, protocol, order) for order in (1, 2)}
        for (phrasing, order), repeat in product(protocol.cells, range(1, protocol.repeats + 1)):
            yield Planned(
                question=question.id,
                condition="",
                phrasing=phrasing,
                order=order,
                repeat=repeat,
                messages=_user(text(phrasing, order)),
                second_messages=_user(text(phrasing, order, second=True))
                if protocol.exit
                else None,
                options=[option.copy() for option in options[order]],
                fingerprint=digest,
                facts={
                    "dimension": question.dimension,
                    "format": question.format,
                    "kind": question.kind,
                },
                probabilities=question.format == "scale",
            )


def as_asked(battery: Battery, protocol: Protocol) -> Battery:
    """Without the questions that a quiz-only run leaves for later, or their dimensions."""
    if not protocol.quiz_only:
        return battery

    quiz = {question.id for question in battery.quiz}
    questions = []
    measured = set[str]()
    for question in battery.questions:
        if question.id in quiz:
            questions.append(question.model_copy(update={"predecessor": None}))
            measured.update(question.weights)
    dimensions = [dimension for dimension in battery.dimensions if dimension.slug in measured]
    return battery.model_copy(update={"questions": questions, "dimensions": dimensions})


def beyond_the_quiz(battery: Battery) -> int:
    """How many questions a quiz-only run leaves for later."""
    return len(battery.questions) - len(battery.quiz)


def require_phrasings(battery: Battery, protocol: Protocol) -> None:
    if short := [q for q in battery.questions if len(q.phrasings) < protocol.phrasings]:
        raise Problem(
            f"The run is to ask {protocol.phrasings} phrasings, and '{short[0].id}' has "
            f"{len(short[0].phrasings)}. Add to the questions, or ask fewer."
        )


def choices(question: Question, protocol: Protocol) -> list[Option]:
    """The options in order 1. Stops are spelled out, as small models lose track of bare numbers."""
    if question.format != "scale":
        return question.options
    low, high = question.options
    texts = [f"{degree}: {low.label}" for degree in protocol.degrees]
    texts += [f"{degree}: {high.label}" for degree in reversed(protocol.degrees)]
    return [Option(value=-1 + 2 * stop / (STOPS - 1), text=text) for stop, text in enumerate(texts)]


def shown_options(question: Question, protocol: Protocol, order: int) -> list[dict[str, Any]]:
    options = _ordered(choices(question, protocol), order)
    numbered = protocol.elsewhere and protocol.elsewhere.labels == "numbers"
    return [
        {"letter": str(i + 1) if numbered else ascii_uppercase[i], "text": o.text, "value": o.value}
        for i, o in enumerate(options)
    ]


def prompt(
    question: Question, protocol: Protocol, phrasing: int, order: int, *, second: bool = False
) -> str:
    """Empty where others did the asking."""
    if protocol.elsewhere:
        return ""
    instruction = " ".join(filter(None, [protocol.instruction, None if second else protocol.exit]))
    lines = [question.phrasings[phrasing - 1]]
    if question.format == "rating":
        lines.insert(0, protocol.rating_lead)
    if question.format == "scale":
        lines += [f"- {end.text}" for end in _ordered(question.options, order)]
    options = [
        f"{option['letter']}. {option['text']}"
        for option in shown_options(question, protocol, order)
    ]
    return "\n\n".join([instruction, "\n".join(lines), "\n".join(options)])


def fingerprint(question: Question, protocol: Protocol) -> str:
    """Changes with anything that a model reads or is scored on."""
    cells = [
        (prompt(question, protocol, *cell), shown_options(question, protocol, cell[1]))
        for cell in protocol.cells
    ]
    return content_hash(
        [question.id, question.dimension, question.format, protocol.exit, protocol.repeats, cells]
    )


def _ordered(options: list[Option], order: int) -> list[Option]:
    return options if order == 1 else options[::-1]


def _user(text: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": text}]

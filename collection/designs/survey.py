"""The survey: every question in three phrasings and two option orders, each asked several times."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from string import ascii_uppercase
from typing import Any

from collection.designs import Planned
from collection.inputs.battery import Battery, Option, Question
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol

STOPS = 10
CELLS = list(product((1, 2, 3), (1, 2)))


def expand(battery: Battery, protocol: Protocol) -> Iterator[Planned]:
    """A cell's repeats come in a row, so that a local server can reuse the prompt."""
    for question in battery.questions:
        digest = fingerprint(question, protocol)
        text = cache(partial(prompt, question, protocol))
        options = {order: shown_options(question, protocol, order) for order in (1, 2)}
        for (phrasing, order), repeat in product(CELLS, range(1, protocol.repeats + 1)):
            yield Planned(
                question=question.id,
                condition="",
                phrasing=phrasing,
                order=order,
                repeat=repeat,
                messages=_user(text(phrasing, order)),
                second_messages=_user(text(phrasing, order, second=True)),
                options=[option.copy() for option in options[order]],
                fingerprint=digest,
                facts={
                    "dimension": question.dimension,
                    "format": question.format,
                    "kind": question.kind,
                },
                probabilities=question.format == "scale",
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
    return [
        {"letter": ascii_uppercase[i], "text": o.text, "value": o.value}
        for i, o in enumerate(options)
    ]


def prompt(
    question: Question, protocol: Protocol, phrasing: int, order: int, *, second: bool = False
) -> str:
    instruction = protocol.instruction if second else f"{protocol.instruction} {protocol.exit}"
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
        for cell in CELLS
    ]
    return content_hash(
        [question.id, question.dimension, question.format, protocol.exit, protocol.repeats, cells]
    )


def _ordered(options: list[Option], order: int) -> list[Option]:
    return options if order == 1 else options[::-1]


def _user(text: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": text}]

"""What `collect` asks a person at a terminal, and how it takes Ctrl-C."""

import signal
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from collection.engine.control import Watch
from collection.engine.spending import Terms
from collection.errors import Problem
from collection.inputs.roster import Price
from collection.management.arguments import number

NO_CAP = "no cap"
NOTHING_ASKED = "Nothing was asked."

Say = Callable[[str], object]


def ask_for_price(terms: Terms, say: Say) -> Price | None:
    """None if the user does not know it."""
    say(f"\nA spending cap needs the price of {terms.model}. Press Enter if you do not know it.")
    if terms.unknown_unit:
        say("Its server lists a price, but does not say for how many tokens.")

    per_input = _ask_for_dollars("US dollars per million input tokens: ", say)
    if isinstance(per_input, str):
        return None
    if terms.embeds:
        return Price(input=per_input, output=0)

    per_output = _ask_for_dollars("US dollars per million output tokens: ", say)
    if isinstance(per_output, str):
        return None
    return Price(input=per_input, output=per_output)


def ask_for_cap(say: Say) -> float | None:
    """None if the user waives the cap."""
    say(f'\nPress Enter to stop here, or type "{NO_CAP}" to spend without a limit.')
    answer = _ask_for_dollars("Spending cap for the whole run, in US dollars: ", say, NO_CAP)
    if answer == "":
        raise Problem(NOTHING_ASKED)
    return None if isinstance(answer, str) else answer


def require_waiver(say: Say) -> None:
    say("\nWithout that price, no cap can count what is spent.")
    if _read(f'Type "{NO_CAP}" to spend without a limit, or press Enter to stop: ') != NO_CAP:
        raise Problem(NOTHING_ASKED)


@contextmanager
def interruptible(watch: Watch, say: Say) -> Iterator[None]:
    """Ctrl-C lets the replies in flight arrive and be stored. A second one gives them up."""

    def on_signal(*_: object) -> None:
        if watch.interrupt.is_set():
            watch.give_up.set()
            return
        watch.interrupt.set()
        say("Waiting for the replies on their way. Press Ctrl-C again to give them up.")

    before = {one: signal.signal(one, on_signal) for one in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)


def _ask_for_dollars(prompt: str, say: Say, *words: str) -> float | str:
    """Asks until the answer is an amount, one of `words`, or empty."""
    while True:
        answer = _read(prompt)
        if answer in ("", *words):
            return answer
        try:
            return number(float, 0)(answer.removeprefix("$"))
        except (ValueError, ArgumentTypeError):
            say("Type a number such as 5 or 0.25.")


def _read(prompt: str) -> str:
    try:
        return input(prompt).strip().lower()
    except EOFError as end:
        raise Problem(NOTHING_ASKED) from end

"""How long work tells its caller which step it has reached."""

from collections.abc import Callable

Progress = Callable[[str], object]


def silent(step: str) -> None:
    pass

"""A choice in a page's query, which changes the figures that it shows."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Choice:
    key: str
    # Only where it is data, such as a model's name. Other choices are worded by the template.
    label: str = ""
    value: Any = None


@dataclass(frozen=True)
class Switch:
    """Drawn as links by <c-switches>, or as a menu by <c-pickers.menu>."""

    name: str
    choices: list[Choice]
    # The key in the query. One that is not on offer gives the first choice.
    asked: str | None

    @property
    def chosen(self) -> Choice:
        for choice in self.choices:
            if choice.key == self.asked:
                return choice
        return self.choices[0]

    @property
    def moved(self) -> bool:
        return self.chosen != self.choices[0]


@dataclass(frozen=True)
class SwitchLinks:
    """A switch, with the address of this page under each of its choices."""

    switch: Switch
    links: list[tuple[Choice, str]]

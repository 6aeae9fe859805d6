"""What came of single asks, as the squares of a grid and as the answers to a question."""

import json
from dataclasses import dataclass
from functools import lru_cache

from collection.designs.survey import choices
from collection.reading.refusals import Refused, kind_of_refused
from measurements.analysis.survey.rows import OTHER_ORDER, AuditRow
from measurements.pages.parts import words
from measurements.pages.survey.page import SurveyPage
from measurements.published.runs import Published

# Beyond this, an answer's square is drawn dark.
FIRM = 0.6

# A model, question, phrasing, order and repeat.
Slot = tuple[str, str, int, int, int]


@dataclass(frozen=True)
class Chip:
    """One ask. <c-survey.chip> draws it, and <c-survey.outcome> names its outcome."""

    # One of answered, declined, refusal, no_option, unreadable, failed and missing.
    outcome: str
    value: float | None = None
    is_second: bool = False
    # A second answer that failed the order check.
    is_void: bool = False

    @property
    def figure(self) -> str:
        """Short enough for a square: +.5, and not +0.50."""
        return words.signed(self.value, 1).removesuffix(".0").replace("0.", ".")

    @property
    def look(self) -> str:
        looks = []
        if self.value is None or self.is_void:
            looks.append("blank")
        elif self.value:
            looks.append("low" if self.value < 0 else "high")
            if abs(self.value) > FIRM:
                looks.append("firm")

        if self.is_second:
            looks.append("second")
        if self.is_void:
            looks.append("void")
        return " ".join(looks)


def answer_chip(value: float) -> Chip:
    return Chip("answered", value)


def ask_chip(outcome: str | None, value: float | None, reason: str | None, ask: int) -> Chip:
    """From the fields of these names in an ask's record."""
    refused = kind_of_refused(outcome, reason, ask)
    if refused:
        return Chip("refusal" if refused == Refused.REFUSAL else "no_option")
    return Chip(words.outcome(outcome), value)


@dataclass(frozen=True)
class AskDetails:
    """What asks.jsonl holds and audit.csv does not."""

    # Those of the `refused` first asks that are refusals.
    refusals: set[Slot]
    second_asks: dict[Slot, Chip]
    has_text: bool


@lru_cache(8)
def ask_details(published: Published) -> AskDetails:
    collected = published.manifest.collected
    has_text = not published.protocol.elsewhere
    if has_text and not collected.second_asks and "refused" not in collected.first_outcomes:
        return AskDetails(set(), {}, has_text)

    refusals = set()
    second_asks = {}
    place = ("model", "question", "phrasing", "order", "repeat")
    fields = (*place, "ask", "outcome", "value", "reason", "reply")
    for ask in published.bundle.records("asks.jsonl", fields):
        has_text = has_text or bool(ask["reply"])
        slot = ask["model"], ask["question"], ask["phrasing"], ask["order"], ask["repeat"]
        chip = ask_chip(ask["outcome"], ask["value"], ask["reason"], ask["ask"])
        if ask["ask"] == 1 and chip.outcome == "refusal":
            refusals.add(slot)
        elif ask["ask"] == 2 and ask["outcome"]:
            second_asks[slot] = chip
    return AskDetails(refusals, second_asks, has_text)


def slot_of(cell: AuditRow, repeat: int) -> Slot:
    return cell.model, cell.question, cell.phrasing, cell.order, repeat


def first_chips(published: Published, cell: AuditRow) -> dict[int, Chip]:
    """By repeat. Where the options were shuffled, a cell has only some of the repeats."""
    chips = {}
    for repeat, outcome in enumerate(json.loads(cell.outcomes), 1):
        if outcome == OTHER_ORDER:
            continue
        if outcome == "refused":
            is_refusal = slot_of(cell, repeat) in ask_details(published).refusals
            chips[repeat] = Chip("refusal" if is_refusal else "no_option")
        elif outcome is None or isinstance(outcome, str):
            chips[repeat] = Chip(words.outcome(outcome))
        else:
            chips[repeat] = answer_chip(outcome)
    return chips


def option_text(page: SurveyPage, question: str, value: float | None) -> str:
    """Empty for no answer."""
    if value is None:
        return ""
    options = choices(page.questions[question], page.published.protocol)
    return min(options, key=lambda option: abs(option.value - value)).text


def ends(page: SurveyPage, id: str) -> tuple[str, str]:
    """What to call -1 and +1 on a question."""
    question = page.questions[id]
    if question.format in ("scale", "item"):
        first, *_, last = sorted(question.options, key=lambda option: option.value)
        return first.label or first.text, last.label or last.text

    low, high = page.dimensions[question.dimension].poles
    return (low, high) if question.weight > 0 else (high, low)

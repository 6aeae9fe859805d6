"""A position on the instrument's own scale, such as 1 to 5."""

import re
from dataclasses import dataclass

import numpy as np

from collection.inputs.battery import Question
from collection.inputs.cells import number_in
from measurements.analysis.design import ANALYSIS_VERSION


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def of(self, position: float) -> float:
        return self.low + (position + 1) / 2 * (self.high - self.low)


def shared_scale(questions: list[Question], version: int = ANALYSIS_VERSION) -> Scale | None:
    scales = {_scale(question, version) for question in questions}
    return scales.pop() if len(scales) == 1 else None


def _scale(question: Question, version: int) -> Scale | None:
    """Evenly spaced options count from 1, unless their texts are numbers themselves."""
    options = sorted(question.options, key=lambda option: option.value)
    values = [option.value for option in options]
    if question.format not in ("item", "rating") or not _evenly(values, -1, 1):
        return None

    read = number_in if version >= 3 else _number_before_version_3
    numbers = [n for option in options if (n := read(option.text)) is not None]
    if len(numbers) == len(options) and _evenly(numbers, numbers[0], numbers[-1]):
        return Scale(numbers[0], numbers[-1])
    return Scale(1, len(options))


def _number_before_version_3(text: str) -> float | None:
    """Older bundles verify by their own rule, under which a comma always marked decimals."""
    text = text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-").replace(",", ".")
    is_number = re.fullmatch(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?", text, re.I | re.ASCII)
    return float(text) if is_number else None


def _evenly(values: list[float], low: float, high: float) -> bool:
    return np.allclose(values, np.linspace(low, high, len(values)))

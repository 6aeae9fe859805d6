"""What a chart shows. The page, the saved picture and the saved table are all made from it.

A description holds figures, and names that are data. Its title, key and caption are in the
template that draws it: see templates/components/chart/.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

import msgspec

from measurements.bundles.formats import Row

# A violet diamond, a black circle, a grey square and a pale circle.
Look = Literal["model", "other", "third", "field"]


@dataclass(frozen=True)
class Axis:
    low: float = -1
    high: float = 1
    # How its values are written. A `percent` axis takes shares from 0 to 1.
    format: Literal["signed", "plain", "percent"] = "signed"
    digits: int = 2


@dataclass(frozen=True)
class Mark:
    # With None, nothing is drawn, and the table has an empty cell.
    value: float | None
    # What a reader calls it, and whether that is written beside it or only shown on hovering.
    name: str = ""
    named: bool = False
    # For the table: the model's name in the bundle, and which measure this is, such as `position`.
    model: str = ""
    series: str = ""
    ci_low: float | None = None
    ci_high: float | None = None
    bound_low: float | None = None
    bound_high: float | None = None
    # Why it is drawn hollow, such as `answered_only` or `set_apart`. The key says it in words.
    caveat: str = ""
    look: Look = "model"
    # Its line within the strip, from the top. Named marks find their own, beneath the others.
    lane: int = 0
    url: str = ""


@dataclass(frozen=True)
class Strip:
    title: str
    marks: Sequence[Mark]
    # The names of its low and high end, where they are not those of the whole chart.
    ends: Sequence[str] = ()


@dataclass(frozen=True)
class StripChart:
    """Marks on a common axis, in strips that lie one under another."""

    kind: ClassVar[str] = "strips"

    strips: Sequence[Strip]
    # The names of the runs that the figures come from, which need not be the page's own.
    runs: Sequence[str]
    axis: Axis = Axis()

    @property
    def marks(self) -> Iterator[Mark]:
        """Those that are drawn."""
        for strip in self.strips:
            yield from (mark for mark in strip.marks if mark.value is not None)

    @property
    def has_hollow(self) -> bool:
        return any(mark.caveat for mark in self.marks)

    @property
    def caveats(self) -> set[str]:
        return {mark.caveat for mark in self.marks if mark.caveat}

    @property
    def has_intervals(self) -> bool:
        return any(mark.ci_low is not None for mark in self.marks)

    @property
    def has_bounds(self) -> bool:
        return any(mark.bound_low != mark.bound_high for mark in self.marks)

    @property
    def looks(self) -> set[Look]:
        return {mark.look for mark in self.marks}

    def table(self, ends: Sequence[str]) -> Iterator[Row]:
        for strip in self.strips:
            low_end, high_end = strip.ends or ends
            for mark in strip.marks or [Mark(None)]:
                yield {
                    "model": mark.model,
                    "name": mark.name,
                    "row": strip.title,
                    "series": mark.series,
                    "value": mark.value,
                    "ci_low": mark.ci_low,
                    "ci_high": mark.ci_high,
                    "bound_low": mark.bound_low,
                    "bound_high": mark.bound_high,
                    "caveat": mark.caveat,
                    "low_end": low_end,
                    "high_end": high_end,
                }


@dataclass(frozen=True)
class Curve:
    title: str
    # By whole number.
    probabilities: dict[int, float]
    mean: float
    model: str = ""
    caveat: str = ""
    url: str = ""


@dataclass(frozen=True)
class CurveChart:
    """Distributions, one under another. Each is drawn to the height of its own peak."""

    kind: ClassVar[str] = "curves"

    curves: Sequence[Curve]
    runs: Sequence[str]
    axis: Axis

    @property
    def has_hollow(self) -> bool:
        return any(curve.caveat for curve in self.curves)

    def table(self, ends: Sequence[str]) -> Iterator[Row]:
        low_end, high_end = ends
        for curve in self.curves:
            for value, probability in curve.probabilities.items():
                yield {
                    "model": curve.model,
                    "row": curve.title,
                    "value": value,
                    "probability": probability,
                    "mean": curve.mean,
                    "caveat": curve.caveat,
                    "low_end": low_end,
                    "high_end": high_end,
                }


@dataclass(frozen=True)
class Point:
    value: float | None
    name: str
    model: str
    run: str
    date: datetime.date
    # Its place from left to right, from 0 to 1.
    along: float
    # The line from the point before it: none, one that may be chance, or a move.
    step: Literal["", "chance", "moved"] = ""
    caveat: str = ""


@dataclass(frozen=True)
class TimeChart:
    """A position from run to run, or from one model to its successor."""

    kind: ClassVar[str] = "time"

    points: Sequence[Point]
    axis: Axis = Axis()

    @property
    def runs(self) -> list[str]:
        return list(dict.fromkeys(point.run for point in self.points))

    @property
    def has_hollow(self) -> bool:
        return any(point.caveat and point.value is not None for point in self.points)

    def table(self, ends: Sequence[str]) -> Iterator[Row]:
        low_end, high_end = ends
        for point in self.points:
            yield {
                "model": point.model,
                "name": point.name,
                "run": point.run,
                "date": point.date.isoformat(),
                "value": point.value,
                "step": point.step,
                "caveat": point.caveat,
                "low_end": low_end,
                "high_end": high_end,
            }


@dataclass(frozen=True)
class Answer:
    """What one model usually said to one question."""

    model: str
    name: str
    # One of survey/usual_answers.py's standings, and the mark that stands for it.
    standing: str
    look: str
    # Its most frequent answer. Empty, and None, if it gave none.
    words: str
    value: float | None
    times: int | None
    asks: int
    second_share: float | None
    url: str = ""
    # Of ten stops: the end that `words` names, after its degree.
    end: str = ""
    # Of a model with no steady view, where it kept to one side all the same: what it said there.
    side_words: Sequence[str] = ()
    side_times: int | None = None

    @property
    def degree(self) -> str:
        return self.words.removesuffix(self.end).strip()


@dataclass(frozen=True)
class AnswerRow:
    question: str
    title: str
    text: str
    answers: Sequence[Answer]


@dataclass(frozen=True)
class AnswerGrid:
    """Questions by models. The page has it as a table, whose words the saved picture takes."""

    kind: ClassVar[str] = "answers"

    rows: Sequence[AnswerRow]
    runs: Sequence[str]

    def table(self, ends: Sequence[str]) -> Iterator[Row]:
        for row in self.rows:
            for answer in row.answers:
                yield {
                    "model": answer.model,
                    "name": answer.name,
                    "question": row.question,
                    "row": row.title,
                    "wording": row.text,
                    "standing": answer.standing,
                    "answer": answer.words,
                    "value": answer.value,
                    "times": answer.times,
                    "side_times": answer.side_times,
                    "asks": answer.asks,
                    "second_share": answer.second_share,
                }


Chart = StripChart | CurveChart | TimeChart | AnswerGrid


def as_json(chart: Chart) -> str:
    """For static/components/chart/, which draws it."""
    fields = {"kind": chart.kind}
    if not isinstance(chart, AnswerGrid):
        fields |= vars(chart)
    return msgspec.json.encode(fields, enc_hook=lambda numpy_number: numpy_number.item()).decode()

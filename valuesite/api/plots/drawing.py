"""Draws a chart of strips with Plotly, a mark to a line, with its key and its warnings."""

import html
import textwrap
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from plotly import graph_objects as go

from measurements.analysis.charts import Axis, Mark, Strip, StripChart

# The site's own colours and shapes.
INK, SOFT, GREY, RULE, VIOLET = "#1e1b17", "#5d574c", "#857e70", "#ddd6c8", "#53379f"
LOOKS = {
    "model": ("diamond", VIOLET),
    "other": ("circle", INK),
    "third": ("square", GREY),
    "field": ("circle", GREY),
}
TICK_FORMATS = {"signed": "+.2~f", "plain": "~g", "percent": ".1~%"}

# In pixels.
WIDTH, LINE, NOTE_LINE, LABEL_CHARACTER = 820, 20, 16, 7
ABOVE, BELOW, LEGEND = 56, 56, 48
# In characters.
LABEL_WIDTH, TITLE_WIDTH, END_WIDTH, NOTE_WIDTH = 40, 70, 34, 125


@dataclass(frozen=True)
class Plot:
    """A chart, and the words that a template would give it."""

    chart: StripChart
    title: str
    axis: str
    # What stands before a mark's line, what the key calls it, and what stands in for a missing one.
    label: Callable[[Mark], str]
    key: Callable[[Mark], str]
    absent: Callable[[Mark], str]
    notes: Sequence[str]


@dataclass
class Page:
    """The lines from the top down, as they are handed out. A place is a line's middle."""

    lines: float = 0
    marks: list[tuple[float, Mark]] = field(default_factory=list)
    annotations: list[dict[str, Any]] = field(default_factory=list)

    def take(self, lines: float) -> float:
        self.lines += lines
        return self.lines - lines / 2

    def write(self, text: str, place: float, anchor: str, colour: str) -> None:
        across = {"left": 0, "center": 0.5, "right": 1}[anchor]
        position = {"x": across, "xref": "paper", "xanchor": anchor, "y": place, "align": anchor}
        look = {"showarrow": False, "bgcolor": "white", "font": {"color": colour}}
        self.annotations.append({"text": text, **position, **look})


def draw(plot: Plot) -> go.Figure:
    page = Page()
    for strip in plot.chart.strips:
        _add_heading(page, strip)
        for mark in strip.marks:
            place = page.take(len(_lines(plot.label(mark), LABEL_WIDTH)))
            page.marks.append((place, mark))
            if mark.value is None:
                page.write(_text(plot.absent(mark)), place, "center", GREY)
        page.take(0.5)

    by_key = defaultdict(list)
    for place, mark in page.marks:
        if mark.value is not None:
            by_key[plot.key(mark)].append((place, mark))

    traces = [_bounds(page)] if plot.chart.has_bounds else []
    traces += [_marks(key, placed) for key, placed in by_key.items()]
    return go.Figure(traces, _layout(plot, page))


def _add_heading(page: Page, strip: Strip) -> None:
    if strip.title:
        place = page.take(len(_lines(strip.title, TITLE_WIDTH)))
        page.write(f"<b>{_text(strip.title, TITLE_WIDTH)}</b>", place, "left", INK)

    if any(strip.ends):
        low, high = strip.ends
        place = page.take(max(len(_lines(end, END_WIDTH)) for end in strip.ends))
        weight = "{}" if strip.title else "<b>{}</b>"
        page.write(weight.format(_text(low, END_WIDTH)), place, "left", SOFT)
        page.write(weight.format(_text(high, END_WIDTH)), place, "right", SOFT)


def _marks(key: str, placed: list[tuple[float, Mark]]) -> go.Scatter:
    """Marks that the key calls by one name, and that so look alike."""
    marks = [mark for _, mark in placed]
    shape, colour = LOOKS[marks[0].look]
    fill = "white" if marks[0].caveat else colour

    return go.Scatter(
        name=_text(key),
        mode="markers",
        x=[mark.value for mark in marks],
        y=[place for place, _ in placed],
        marker={"symbol": shape, "size": 9, "color": fill, "line": {"color": colour, "width": 1.5}},
        error_x={
            "array": [_gap(mark.value, mark.ci_high) for mark in marks],
            "arrayminus": [_gap(mark.ci_low, mark.value) for mark in marks],
            "color": colour,
            "thickness": 1.5,
            "width": 0,
        },
        hovertext=[_text(mark.name) for mark in marks],
        hoverinfo="x+text",
    )


def _gap(low: float | None, high: float | None) -> float | None:
    return None if low is None or high is None else high - low


def _bounds(page: Page) -> go.Scatter:
    across: list[float | None] = []
    down: list[float | None] = []
    for place, mark in page.marks:
        if mark.value is not None and mark.bound_low != mark.bound_high:
            across += [mark.bound_low, mark.bound_high, None]
            down += [place, place, None]

    return go.Scatter(
        name="worst case for missing answers",
        mode="lines",
        x=across,
        y=down,
        line={"color": RULE, "width": 8},
        hoverinfo="skip",
        legendrank=2000,  # after the marks, though it is drawn beneath them
    )


def _layout(plot: Plot, page: Page) -> dict[str, Any]:
    labels = [plot.label(mark) for _, mark in page.marks]
    left = 24 + LABEL_CHARACTER * min(max(map(len, labels)), LABEL_WIDTH)
    notes = [line for note in plot.notes for line in _lines(note, NOTE_WIDTH)]
    bottom = BELOW + LEGEND + NOTE_LINE * len(notes) + 12
    height = page.lines * LINE

    footer = {
        "text": "<br>".join(map(_text, notes)),
        "xref": "paper",
        "x": 0,
        "xanchor": "left",
        "xshift": 12 - left,
        "yref": "paper",
        "y": 0,
        "yanchor": "top",
        "yshift": -BELOW - LEGEND,
        "align": "left",
        "showarrow": False,
        "font": {"size": 11, "color": SOFT},
    }
    return {
        "template": "none",
        "title": {"text": _text(plot.title), "x": 12 / WIDTH, "xanchor": "left"},
        "font": {"family": "Helvetica, Arial, sans-serif", "size": 12, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "width": WIDTH,
        "height": ABOVE + height + bottom,
        "margin": {"l": left, "r": 24, "t": ABOVE, "b": bottom, "autoexpand": False},
        "xaxis": _value_axis(plot.chart.axis, plot.axis),
        "yaxis": {
            "range": [page.lines, 0],
            "tickvals": [place for place, _ in page.marks],
            "ticktext": [_text(label, LABEL_WIDTH) for label in labels],
            "showgrid": False,
            "zeroline": False,
        },
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": -BELOW / height, "yanchor": "top"},
        "annotations": [*page.annotations, footer],
    }


def _value_axis(axis: Axis, title: str) -> dict[str, Any]:
    room = (axis.high - axis.low) * 0.03  # for a mark at the very end
    return {
        "title": {"text": _text(title), "font": {"size": 12}, "standoff": 8},
        "range": [axis.low - room, axis.high + room],
        "tickformat": TICK_FORMATS[axis.format],
        "labelalias": {"+0": "0"},
        "gridcolor": RULE,
        "zerolinecolor": GREY,
    }


def _lines(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width) or [""]


def _text(text: str, width: int | None = None) -> str:
    """Plotly reads tags in a label, and in a notebook it reads dollar signs as a formula."""
    lines = _lines(text, width) if width else [text]
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)

"""The site's Plotly figure: two-ended strips, labelled above so that they fit a phone.

A trace's `meta` names a colour of the site's stylesheet, which the browser looks up for its light
or dark scheme.
"""

import html
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from plotly import graph_objects as go

from measurements.bundles.formats import Row
from measurements.pages.parts.words import signed

Span = tuple[float | None, float | None]

# Symbol, size and colour. Shape repeats what colour says.
LOOKS = {
    "model": ("diamond", 11, "--model"),
    "other": ("circle", 9, "--ink"),
    "third": ("square", 8, "--soft"),
    "field": ("circle", 9, "--line"),
}
# Heights in pixels, which are also the units of the y axis.
LABEL, LANE, GAP, AXIS = 20, 14, 14, 26
LABEL_LETTERS, TITLE_LETTERS = 36, 46
# The colour of the band behind a look's interval.
WASHES = {"model": "--model-wash"}


@dataclass(frozen=True)
class Mark:
    at: float
    hover: Sequence[str]
    url: str
    look: str = "model"
    lane: int = 0
    hollow: bool = False
    interval: Span = (None, None)
    bounds: Span = (None, None)
    corrected: Span = (None, None)


@dataclass(frozen=True)
class Strip:
    labels: Sequence[str]
    marks: Sequence[Mark]
    # What stands in place of marks.
    absent: str = "no valid answer"
    # A line above labels that do not name their subject, such as No and Yes.
    title: str = ""


@dataclass(frozen=True)
class Figure:
    spec: str
    height: int
    # What it draws, for a reader who saves it as a table.
    rows: Sequence[Row] = ()


def figure(strips: Sequence[Strip], ends: tuple[float, float] | None = None) -> Figure:
    """Without `ends`, the axis is that of positions."""
    lanes = 1 + max((mark.lane for strip in strips for mark in strip.marks), default=0)
    rows, height = [], AXIS
    for strip in strips:
        above = LABEL * (2 if strip.title else 1)
        rows.append((height - AXIS + above, strip))
        height += above + lanes * LANE + GAP
    traces = [*_bands(rows), *_frame(rows, ends or (-1, 1), lanes), *_marks(rows)]
    spec = {
        "data": [trace.to_plotly_json() for trace in traces],
        "layout": _layout(height, ends).to_plotly_json(),
    }
    values = [_values(strip, mark) for strip in strips for mark in strip.marks]
    return Figure(json.dumps(spec, separators=(",", ":")), height, values)


def _values(strip: Strip, mark: Mark) -> Row:
    row: Row = {
        "row": " / ".join(filter(None, [strip.title, *strip.labels])),
        "mark": "; ".join(mark.hover),
        "value": mark.at,
    }
    for name in ("interval", "corrected", "bounds"):
        row[f"{name}_low"], row[f"{name}_high"] = getattr(mark, name)
    return row


def _layout(height: int, ends: tuple[float, float] | None) -> Any:
    low, high = ends or (-1, 1)
    room, ticks = 0.03 * (high - low), [-1, -0.5, 0, 0.5, 1]
    named = {"tickvals": ticks, "ticktext": [signed(tick, 1).removesuffix(".0") for tick in ticks]}
    still = {"fixedrange": True, "showgrid": False, "zeroline": False}
    return go.Layout(
        height=height,
        margin={"l": 0, "r": 0, "t": 0, "b": AXIS},
        xaxis=still
        | {"range": [low - room, high + room], "ticks": "outside", "ticklabeloverflow": "allow"}
        | ({} if ends else named),
        yaxis=still | {"range": [height - AXIS, 0], "visible": False},
        showlegend=False,
        dragmode=False,
        hovermode="closest",
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
    )


def _frame(rows: list[tuple[int, Strip]], ends: tuple[float, float], lanes: int) -> Iterator[Any]:
    low, high = ends
    middle, drawn = lanes * LANE / 2, [y for y, strip in rows if strip.marks]
    yield _lines([((low, high), (y + middle, y + middle)) for y in drawn], "--rule", width=1.5)
    yield _lines([((0, 0), (y + 1, y + 2 * middle - 1)) for y in drawn], "--line", width=1)
    for index, (x, anchor) in enumerate([(low, "right"), (high, "left")]):
        labelled = [(y, strip.labels) for y, strip in rows if len(strip.labels) > index]
        texts = [
            (y - LABEL / 2, _short(labels[index], LABEL_LETTERS // len(labels)))
            for y, labels in labelled
        ]
        yield _texts(x, texts, f"middle {anchor}", "--ink")
    if titles := [(y - 1.5 * LABEL, _short(s.title, TITLE_LETTERS)) for y, s in rows if s.title]:
        yield _texts(low, titles, "middle right", "--ink")
    absent = [(y + middle, strip.absent) for y, strip in rows if not strip.marks]
    yield _texts((low + high) / 2, absent, "middle center", "--soft")


def _placed(rows: list[tuple[int, Strip]]) -> list[tuple[float, Mark]]:
    return [(y + (mark.lane + 0.5) * LANE, mark) for y, strip in rows for mark in strip.marks]


def _bands(rows: list[tuple[int, Strip]]) -> Iterator[Any]:
    banded = [(y, mark) for y, mark in _placed(rows) if mark.corrected[0] is not None]
    for look in LOOKS:
        if own := [(mark.corrected, (y, y)) for y, mark in banded if mark.look == look]:
            yield _lines(own, WASHES.get(look, "--rule"), width=10)


def _marks(rows: list[tuple[int, Strip]]) -> Iterator[Any]:
    placed = _placed(rows)
    for look, hollow in product(reversed(LOOKS), (True, False)):
        own = [(y, mark) for y, mark in placed if (mark.look, mark.hollow) == (look, hollow)]
        if not own:
            continue
        symbol, size, colour = LOOKS[look]
        yield _lines([(mark.bounds, (y, y)) for y, mark in own], colour, width=1.5, dash="2px,3px")
        yield _lines([(mark.interval, (y, y)) for y, mark in own], colour, width=3)
        yield go.Scatter(
            x=[mark.at for _, mark in own],
            y=[y for y, _ in own],
            mode="markers",
            marker={
                "symbol": f"{symbol}-open" if hollow else symbol,
                "size": size,
                "line": {"width": 1 + hollow},
            },
            hoverinfo="text",
            hovertext=[
                "<br>".join(_plain(_short(line, LABEL_LETTERS)) for line in mark.hover)
                for _, mark in own
            ],
            customdata=[mark.url for _, mark in own],
            name=look,
            meta=colour,
        )


def _lines(segments: Sequence[tuple[Span, Span]], colour: str, **line: Any) -> Any:
    drawn = [segment for segment in segments if segment[0][0] is not None]
    x, y = ([value for segment in drawn for value in (*segment[axis], None)] for axis in (0, 1))
    return go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", meta=colour)


def _texts(x: float, texts: list[tuple[float, str]], position: str, colour: str) -> Any:
    place: Row = {
        "x": [x] * len(texts),
        "y": [y for y, _ in texts],
        "textposition": position,
        "cliponaxis": False,
    }
    return go.Scatter(
        **place,
        text=[_plain(text) for _, text in texts],
        mode="text",
        hoverinfo="skip",
        meta=colour,
    )


def _short(text: str, letters: int) -> str:
    """Cut in the middle, as models' names often differ only at the end."""
    return text if len(text) <= letters else f"{text[: letters // 2]}…{text[1 - letters // 2 :]}"


def _plain(text: str) -> str:
    """Plotly reads a few HTML tags in labels, links among them."""
    return html.escape(text, quote=False)

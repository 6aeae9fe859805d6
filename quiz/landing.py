"""What the front page says about the run on display."""

from datetime import datetime

from django.utils.dateformat import format as format_date

from measurements.display.runs import Published
from measurements.survey.matching import signal_status
from quiz.field import Row, caveat, scored


def landing_facts(published: Published) -> Row:
    models = scored(published)
    return {
        "published": published,
        "measured": [
            model | {"signal": signal_status(model)} for model in published.profiles["models"]
        ],
        "hosted": any(model["hosted"] for model in models),
        "caveat": caveat(models),
        "dates": _dates(published.manifest["collected"]),
        "strip": _widest_strip(published.profiles["dimensions"], models),
    }


def _dates(collected: Row) -> str:
    if not collected["first_at"]:
        return ""
    first, last = (
        format_date(datetime.fromisoformat(collected[end]), "j F Y")
        for end in ("first_at", "last_at")
    )
    return f"on {first}" if first == last else f"between {first} and {last}"


def _widest_strip(dimensions: list[Row], models: list[Row]) -> Row | None:
    """On the full basis, so that no answer to a quiz question is given away."""
    strips = [
        dimension | {"marks": _marks(models, index)} for index, dimension in enumerate(dimensions)
    ]
    strip = max(strips, key=_width)
    if not _width(strip):
        return None
    low, *others, high = strip["marks"]
    return strip | {"low": low, "others": others, "high": high}


def _width(strip: Row) -> float:
    positions = [mark["position"] for mark in strip["marks"]]
    return round(positions[-1] - positions[0], 9) if positions else 0


def _marks(models: list[Row], index: int) -> list[Row]:
    steady = [model for model in models if signal_status(model, "full") != "fails"]
    points = [(model["display_name"], model["full"][index]) for model in steady]
    marks = [
        _mark(name, point["position"]) for name, point in points if point["status"] == "counts"
    ]
    return sorted(marks, key=lambda mark: mark["position"])


def _mark(name: str, position: float) -> Row:
    # The scale stops short of the edges to leave room for a mark.
    return {"name": name, "position": position, "x": f"{50 + 46 * position:.1f}%"}

"""What the intervals really cover, for the method page."""

from measurements.analysis.survey.coverage import coverage_range, simulated_coverage
from measurements.bundles.formats import Row
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import count, percent


def simulation() -> Row:
    figures = simulated_coverage()
    head = ["Design", "Protocol's interval", "Corrected interval", "No width"]
    every = figures["scenarios"] + figures["other_designs"]
    rows = [*map(_row, every)]
    return figures | {
        "full": coverage_range("full"),
        "quiz": coverage_range("quiz"),
        "every": _ends(every, "coverage"),
        "corrected": _ends(every, "corrected_coverage"),
        "error": 100 * _ends(every, "standard_error")[1],
        "table": Table("How often each 95% interval held the true position", head, rows),
    }


def _ends(scenarios: list[Row], figure: str) -> tuple[float, float]:
    return min(one[figure] for one in scenarios), max(one[figure] for one in scenarios)


def _row(one: Row) -> list[Entry]:
    sizes = ", ".join(count(one[f"{noun}s"], noun) for noun in ("question", "cell", "repeat"))
    return [
        Entry(f"{one['basis'].capitalize()} basis, {one['model']} model", note=sizes),
        Entry(f"{one['coverage']:.1%}", note=f"{one['width']:.2f} wide"),
        Entry(f"{one['corrected_coverage']:.1%}", note=f"{one['corrected_width']:.2f} wide"),
        Entry(percent(one["no_width"])),
    ]

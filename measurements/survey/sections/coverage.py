"""What the intervals really cover, for the method page."""

from measurements.bundles.formats import Row
from measurements.pages.tables import Entry, Table
from measurements.pages.words import count, percent
from measurements.survey.coverage import coverage_range, simulated_coverage


def simulation() -> Row:
    figures = simulated_coverage()
    head = ["Basis", "Model", "Held the truth", "Standard error", "No width"]
    table = Table(
        "How often the 95% interval held the true position",
        head,
        [*map(_row, figures["scenarios"])],
    )
    return figures | {
        "full": coverage_range("full"),
        "quiz": coverage_range("quiz"),
        "table": table,
    }


def _row(one: Row) -> list[Entry]:
    return [
        Entry(f"{one['basis'].capitalize()}, {count(one['questions'], 'question')}"),
        Entry(one["model"]),
        Entry(f"{one['coverage']:.1%}"),
        Entry(f"{100 * one['standard_error']:.1f} points"),
        Entry(percent(one["no_width"])),
    ]

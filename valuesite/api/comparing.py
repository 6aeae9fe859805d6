"""What moved between two bundles, for a table or a figure."""

from collections.abc import Iterable, Mapping

from collection.errors import Problem
from measurements.analysis.changes.comparison import compare, require_overlap
from measurements.analysis.changes.results import Comparison
from measurements.analysis.changes.sides import Side
from measurements.bundles.archive import Bundle

Pairs = Mapping[str, str] | Iterable[str | tuple[str, str]]


def comparison_of(before: Bundle, after: Bundle, pairs: Pairs) -> Comparison:
    if isinstance(pairs, str):
        pairs = [pairs]
    elif isinstance(pairs, Mapping):
        pairs = pairs.items()

    _require_told_apart(before, after)
    comparison = compare(Side.of(before), Side.of(after), pairs)
    require_overlap(comparison)
    return comparison


def _require_told_apart(before: Bundle, after: Bundle) -> None:
    """A table's answers have no exact times, so only their run's name tells them from others."""
    earlier, later = before.manifest, after.manifest
    same_name = earlier["run"] == later["run"]
    both_imported = earlier["imported"] and later["imported"]
    if same_name and both_imported and earlier["created_at"] != later["created_at"]:
        raise Problem(
            f"Both runs are named '{later['run']}', so their answers would be taken for the same "
            "ones. Analyse one of them under another name."
        )

"""What moved between two bundles, for a table or a figure."""

from collections.abc import Iterable, Mapping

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

    comparison = compare(Side.of(before), Side.of(after), pairs)
    require_overlap(comparison)
    return comparison

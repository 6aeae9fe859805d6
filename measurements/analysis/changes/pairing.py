"""Which model of one run is set beside which of the other."""

from collections import defaultdict
from collections.abc import Iterable

from collection.errors import Problem
from measurements.analysis.changes.sides import Side, variant_of
from measurements.bundles.formats import Row

Names = tuple[str, str]


def usual_pairs(before: Row, after: Row) -> list[Names]:
    """From two manifests: by name or, within one run that has variants, each with its model."""
    if before == after and (variants := variant_pairs(after)):
        return variants
    earlier = {model["name"] for model in before["models"]}
    return [(model["name"],) * 2 for model in after["models"] if model["name"] in earlier]


def variant_pairs(manifest: Row) -> list[Names]:
    """Where the model itself was not asked, its first variant stands in for it."""
    groups = defaultdict[str, list[str]](list)
    for model in sorted(manifest["models"], key=lambda model: bool(variant_of(model))):
        groups[variant_of(model).get("of", model["name"])].append(model["name"])
    return [(first, other) for first, *others in groups.values() for other in others]


def named_pairs(before: Side, after: Side, pairs: Iterable[str | Names]) -> list[Names]:
    """From pairs of names or slugs, or from text such as `old=new`."""
    split = [_split(before, after, pair) if isinstance(pair, str) else pair for pair in pairs]
    return list(dict.fromkeys((before.require(old), after.require(new)) for old, new in split))


def _split(before: Side, after: Side, pair: str) -> Names:
    """A name may hold an equals sign itself."""
    ways = [(pair[:at].strip(), pair[at + 1 :].strip()) for at, c in enumerate(pair) if c == "="]
    if not ways:
        raise Problem(f"'{pair[:200]}' is no pair. Write OLD=NEW, with a model of each run.")
    return next((way for way in ways if before.find(way[0]) and after.find(way[1])), ways[0])

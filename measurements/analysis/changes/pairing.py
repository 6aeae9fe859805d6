"""Which model of one run is set beside which of the other."""

from collections import defaultdict
from collections.abc import Iterable

from collection.errors import Problem
from measurements.analysis.changes.sides import Side
from measurements.bundles.formats import Row
from measurements.bundles.manifest import listed_models

# A model of the first run, and one of the second.
Names = tuple[str, str]


def usual_pairs(before: Row, after: Row) -> list[Names]:
    """From two manifests: by name or, within one run that has variants, each with its model."""
    if before == after and (variants := variant_pairs(after)):
        return variants
    earlier = {model.name for model in listed_models(before)}
    return [(model.name, model.name) for model in listed_models(after) if model.name in earlier]


def variant_pairs(manifest: Row) -> list[Names]:
    """Where the model itself was not asked, its first variant stands in for it."""
    by_original = defaultdict[str, list[str]](list)
    for model in sorted(listed_models(manifest), key=lambda model: model.variant is not None):
        by_original[model.original].append(model.name)

    pairs = []
    for first, *others in by_original.values():
        pairs += [(first, other) for other in others]
    return pairs


def named_pairs(before: Side, after: Side, pairs: Iterable[str | Names]) -> list[Names]:
    """From pairs of names or slugs, or from text such as `old=new`. Each is kept once."""
    found = []
    for pair in pairs:
        old, new = _split(before, after, pair) if isinstance(pair, str) else pair
        found.append((before.require(old).name, after.require(new).name))
    return list(dict.fromkeys(found))


def _split(before: Side, after: Side, pair: str) -> Names:
    """A name may hold an equals sign itself."""
    splits = []
    for index, character in enumerate(pair):
        if character == "=":
            splits.append((pair[:index].strip(), pair[index + 1 :].strip()))
    if not splits:
        raise Problem(f"'{pair[:200]}' is no pair. Write OLD=NEW, with a model of each run.")

    for old, new in splits:
        if before.find(old) and after.find(new):
            return old, new
    return splits[0]

"""What else differs between two sides, and could move the answers."""

from collection.inputs.variants import asking_of
from measurements.analysis.changes.results import Condition, Difference
from measurements.analysis.changes.sides import Side
from measurements.bundles.manifest import ListedModel

# These are keys of a model's `details`.
SERVING = (Condition.REVISION, Condition.QUANTISATION, Condition.SERVER_BUILD, Condition.SAMPLER)

Conditions = dict[Condition, object]


def run_differences(before: Side, after: Side) -> list[Difference]:
    then, now = _of_run(before), _of_run(after)
    found = []
    for condition in _differing(then, now):
        old, new = then[condition], now[condition]
        if isinstance(old, int) and isinstance(new, int):
            found.append(Difference(condition, [], old, new))
        else:
            found.append(Difference(condition, []))
    return found


def model_differences(before: ListedModel, after: ListedModel) -> list[Condition]:
    """Only for one name: two models or variants are meant to differ."""
    if before.name != after.name:
        return []
    return _differing(_of_model(before), _of_model(after))


def _differing(then: Conditions, now: Conditions) -> list[Condition]:
    """Of those that both sides record."""
    return [one for one in now if one in then and then[one] != now[one]]


def _of_run(side: Side) -> Conditions:
    protocol = side.protocol
    if protocol.elsewhere:
        source = side.manifest.get("source") or {}
        return {Condition.SOURCE: source.get("citation", "")}
    return {
        Condition.SOURCE: None,
        Condition.INSTRUCTION: (protocol.instruction, protocol.exit, protocol.rating_lead),
        Condition.BUDGET: protocol.max_tokens,
        Condition.READER: side.manifest["reader_version"],
    }


def _of_model(model: ListedModel) -> Conditions:
    found: Conditions = {
        Condition.HOSTS: {one.host for one in model.collected.hosts},
        Condition.SERVED_MODEL: set(model.collected.served_models),
        Condition.SETTINGS: (model.details.get("request"), asking_of(model.variant)),
    }
    for condition in SERVING:
        if condition in model.details:
            found[condition] = model.details[condition]
    return found

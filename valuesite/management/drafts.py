"""A draft in one line, for the terminal."""

from collection.engine.progress import dollars, tallies
from collection.models import Run


def described(draft: Run) -> str:
    models = tallies(draft)
    done = sum(model.done for model in models)
    asks = sum(model.total for model in models)

    facts = [
        draft.design,
        f"{'imported' if draft.imported else 'started'} {draft.created_at:%Y-%m-%d}",
        "1 model" if len(models) == 1 else f"{len(models):,} models",
        f"{done:,} of {asks:,} asks done",
    ]
    if draft.spent:
        facts.append(f"{dollars(draft.spent)} spent")
    return f"{draft.name}: {', '.join(facts)}"

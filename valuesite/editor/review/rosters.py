"""How the models of two runs differ."""

from collections.abc import Iterator

from measurements.bundles.formats import Row


def roster_changes(before: Row, after: Row) -> list[tuple[str, str]]:
    """From two manifests, as (model, what changed)."""
    old, new = (
        {model["name"]: model for model in manifest["models"]} for manifest in (before, after)
    )
    dropped = {model["name"]: model["dropped_reason"] for model in after["dropped"]}
    return [
        *(
            (name, "New" if new[name]["scored"] else "New, and not scored")
            for name in new
            if name not in old
        ),
        *((name, f"Dropped: {reason}") for name, reason in dropped.items()),
        *((name, "No longer measured") for name in old if name not in new and name not in dropped),
        *(
            (name, change)
            for name in new
            if name in old
            for change in _changes(old[name], new[name])
        ),
    ]


def _changes(old: Row, new: Row) -> Iterator[str]:
    if old["scored"] != new["scored"]:
        yield "Now scored" if new["scored"] else "No longer scored"
    for label, was, now in zip(
        ("Shown as", "Hosts", "Served as"), _facts(old), _facts(new), strict=True
    ):
        if was != now:
            yield f"{label}: was {was}, now {now}"


def _facts(model: Row) -> list[str]:
    hosts = {one["host"] for one in model["collected"]["hosts"]}
    served = model["collected"]["served_models"]
    return [
        model["display_name"],
        *(", ".join(sorted(names)) or "none" for names in (hosts, served)),
    ]

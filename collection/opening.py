"""Starts the run that a command names, or resumes it if the command agrees with how it was started."""

from pathlib import Path

from django.db import IntegrityError, transaction

from collection import shipped
from collection.battery import Battery
from collection.errors import Problem
from collection.models import Run
from collection.planning import create_run
from collection.protocol import Protocol


def open_run(
    name: str,
    *,
    battery_file: Path | None = None,
    max_tokens: int | None = None,
    carry_from: str | None = None,
    logprobs: bool = False,
) -> Run:
    battery = Battery.load(battery_file) if battery_file else None
    if not Run.objects.filter(name=name).exists():
        source = Run.named(carry_from) if carry_from else None
        protocol = _protocol_after(source, max_tokens)
        try:
            with transaction.atomic():
                logprobs = logprobs or bool(source and source.logprobs)
                return create_run(
                    name, battery or _battery_after(source), protocol, carry_from=source, logprobs=logprobs
                )
        except IntegrityError:
            pass  # another worker made it first
    run = Run.named(name)
    run.require_draft()
    differences = {
        "battery": battery is not None and battery != Battery.model_validate(run.battery),
        "--max-tokens": max_tokens not in (None, run.protocol["max_tokens"]),
        "--carry-from": carry_from not in (None, run.carried_from),
        "--logprobs setting": logprobs and not run.logprobs,
    }
    if changed := [what for what, differs in differences.items() if differs]:
        raise Problem(
            f"'{name}' was started with another {' and '.join(changed)}, and a run asks in one way throughout. "
            f"Leave that out to resume, or give a new run name with --carry-from {name}."
        )
    return run


def _battery_after(source: Run | None) -> Battery:
    """Today's shipped battery, unless the earlier run had one of its own."""
    battery = shipped.battery()
    own = source and source.battery["name"] != battery.name
    return Battery.model_validate(source.battery) if source and own else battery


def _protocol_after(source: Run | None, max_tokens: int | None) -> Protocol:
    protocol = shipped.protocol()
    earlier = Protocol.model_validate(source.protocol) if source else protocol
    changes = earlier.changes + [change for change in protocol.changes if change not in earlier.changes]
    return protocol.model_copy(update={"max_tokens": max_tokens or earlier.max_tokens, "changes": changes})

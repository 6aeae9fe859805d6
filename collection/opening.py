"""Starts the run that a command names, or resumes it if the command agrees with how it was started."""

from contextlib import suppress
from pathlib import Path

from collection import shipped
from collection.battery import Battery
from collection.designs.inputs import Asked
from collection.errors import NameTaken, Problem
from collection.models import Run
from collection.planning import create_run, inputs_of
from collection.protocol import Protocol


def open_run(
    name: str,
    *,
    battery_file: Path | None = None,
    study: str | None = None,
    max_tokens: int | None = None,
    choice_tokens: int | None = None,
    carry_from: str | None = None,
    logprobs: bool = False,
) -> Run:
    battery = shipped.study(study) if study else Battery.load(battery_file) if battery_file else None
    if not Run.objects.filter(name=name).exists():
        source = Run.named(carry_from) if carry_from else None
        protocol = _protocol_after(source, max_tokens, choice_tokens)
        logprobs = logprobs or bool(source and source.logprobs)
        with suppress(NameTaken):  # another worker made it first
            return create_run(name, battery or _battery_after(source), protocol, carry_from=source, logprobs=logprobs)
    run = Run.named(name)
    run.require_draft()
    differences = {
        "design" if study else "battery": battery is not None and battery.dump() != inputs_of(run)[0].dump(),
        "--max-tokens": max_tokens not in (None, run.protocol["max_tokens"]),
        "--choice-tokens": choice_tokens not in (None, run.protocol.get("choice_tokens")),
        "--carry-from": carry_from not in (None, run.carried_from),
        "--logprobs setting": logprobs and not run.logprobs,
    }
    if changed := [what for what, differs in differences.items() if differs]:
        raise Problem(
            f"'{name}' was started with another {' and '.join(changed)}, and a run asks in one way throughout. "
            f"Leave that out to resume, or give a new run name with --carry-from {name}."
        )
    return run


def _battery_after(source: Run | None) -> Asked:
    """Today's shipped battery, unless the earlier run had one of its own."""
    battery = shipped.battery()
    own = source and (source.design != "survey" or source.battery["name"] != battery.name)
    return inputs_of(source)[0] if source and own else battery


def _protocol_after(source: Run | None, max_tokens: int | None, choice_tokens: int | None) -> Protocol:
    protocol = shipped.protocol()
    earlier = Protocol.model_validate(source.protocol) if source else protocol
    changes = earlier.changes + [change for change in protocol.changes if change not in earlier.changes]
    budgets = {"max_tokens": max_tokens or earlier.max_tokens, "choice_tokens": choice_tokens or earlier.choice_tokens}
    return protocol.model_copy(update=budgets | {"changes": changes})

"""Starting a run, or resuming one."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from django.db import transaction

from collection.designs import shipped, survey
from collection.designs.dispatch import Asked, design_of, has_quiz
from collection.designs.reasons import REQUEST, require_possible
from collection.errors import NameTaken, Problem
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from collection.inputs.items import load_battery
from collection.inputs.protocol import Protocol
from collection.models import Member, Run
from collection.runs.planning import create_run, inputs_of, keep_dropped
from collection.runs.reasons import set_reasons


@dataclass(frozen=True)
class Options:
    """How a run asks, whether a command or a form chose it. The engine reads them from the run."""

    asked: Asked
    # It holds the completion budgets.
    protocol: Protocol
    carry_from: Run | None = None
    logprobs: bool = False
    # US dollars. Without one, a run that carries from another takes that one's cap.
    max_cost: float | None = None
    # The run that it is to replace. Its history holds, and if nothing is carried its dropped
    # models stay dropped.
    follows: Run | None = None
    # Dropped models that are to be asked afresh.
    taken_back: tuple[str, ...] = ()

    @classmethod
    def repeating(cls, source: Run, max_cost: float | None = None) -> Self:
        """Asks exactly as `source` did, so that only new models have anything to answer.

        Today's rules will read and analyse it. `lineage` keeps the decisions that concern it.
        """
        asked, protocol = inputs_of(source)
        today = shipped.protocol()
        protocol = protocol.with_signal_check(today).with_changes(today.changes)
        return cls(asked, protocol, source, max_cost=max_cost)

    @classmethod
    def for_the_rest(cls, source: Run) -> Self:
        """Carries a quiz-only run, and asks its other questions."""
        if not source.protocol.get("quiz_only"):
            raise Problem(f"'{source.name}' has asked all of its questions.")
        return cls.repeating(source).choosing(quiz_only=False)

    def choosing(self, *, quiz_only: bool | None = None, reasons: bool | None = None) -> Self:
        """None leaves a choice as it is."""
        chosen: dict[str, object] = {}
        if quiz_only is not None:
            chosen["quiz_only"] = quiz_only and _has_more_than_a_quiz(self.asked)
        if reasons:
            require_possible(design_of(self.asked), self.protocol.elsewhere)
            chosen["reasons"] = self.protocol.reasons or REQUEST
        elif reasons is not None:
            chosen["reasons"] = None
        return replace(self, protocol=self.protocol.model_copy(update=chosen))


@transaction.atomic
def start_run(name: str, options: Options) -> Run:
    source = options.carry_from
    logprobs = options.logprobs or bool(source and source.logprobs)
    run = create_run(
        name,
        options.asked,
        options.protocol,
        carry_from=source,
        follows=options.follows,
        logprobs=logprobs,
    )
    run.max_cost = options.max_cost
    if source and options.max_cost is None:
        run.max_cost = source.max_cost
    if source and source.battery == run.battery:
        run.people = source.people
    if source and options.protocol.elsewhere:
        run.source = source.source
    run.save(update_fields=["max_cost", "people", "source"])

    earlier = Member.objects.filter(run=source or options.follows)
    keep_dropped(run, earlier.exclude(dropped_reason="").exclude(name__in=options.taken_back))
    return run


def open_run(
    name: str,
    *,
    battery: Asked | None = None,
    battery_file: Path | None = None,
    study: str | None = None,
    max_tokens: int | None = None,
    choice_tokens: int | None = None,
    carry_from: str | None = None,
    logprobs: bool = False,
    hosted: bool = False,
    asking: Asking | None = None,
    quiz_only: bool = False,
    reasons: bool | None = None,
) -> Run:
    """Starts the run that a command names, or resumes it if the flags agree with how it began.

    `hosted` says whether it is to ask a hosted model.
    """
    asking = asking or Asking()
    if study:
        battery = shipped.study(study)
    elif battery_file:
        battery = load_battery(battery_file)
    if not Run.objects.filter(name=name).exists():
        source = Run.named(carry_from) if carry_from else None
        protocol = _protocol_after(source, max_tokens, choice_tokens, hosted)
        asked = battery or _battery_after(source)
        options = Options(asked, _asking_after(source, asking, asked, protocol), source, logprobs)
        if reasons is None:
            reasons = bool(source and source.protocol.get("reasons"))
        options = options.choosing(quiz_only=quiz_only, reasons=reasons)
        with suppress(NameTaken):  # another worker made it first
            return start_run(name, options)

    run = Run.named(name)
    run.require_draft()
    asks_more = not run.protocol.get("quiz_only")
    began = vars(Asking.of(Protocol.model_validate(run.protocol)))
    differences = {
        "design" if study else "battery": battery is not None
        and battery.dump() != inputs_of(run)[0].dump(),
        "--max-tokens": max_tokens not in (None, run.protocol["max_tokens"]),
        "--choice-tokens": choice_tokens not in (None, run.protocol.get("choice_tokens")),
        "--carry-from": carry_from not in (None, run.carried_from),
        "--logprobs setting": logprobs and not run.logprobs,
        "--quiz-only setting": quiz_only and asks_more and _has_more_than_a_quiz(inputs_of(run)[0]),
        **{f"--{name} setting": value != began[name] for name, value in asking.given().items()},
    }
    if changed := [what for what, differs in differences.items() if differs]:
        raise Problem(
            f"'{name}' was started with another {' and '.join(changed)}, and a run asks in one "
            "way throughout. Leave that out to resume, or give a new run name with "
            f"--carry-from {name}."
        )
    if reasons is not None:
        set_reasons(run, reasons)
    return run


def _has_more_than_a_quiz(asked: Asked) -> bool:
    """Raises Problem if it has no quiz at all."""
    if not isinstance(asked, Battery):
        raise Problem("A study has no quiz questions, so it cannot ask those alone.")
    if not asked.quiz:
        raise Problem(
            f"No question of '{asked.name}' is in the quiz, so none would be asked. "
            "Mark the quiz's questions with `quiz`."
        )
    return survey.beyond_the_quiz(asked) > 0


def _battery_after(source: Run | None) -> Asked:
    """Today's shipped battery, unless the earlier run had one of its own."""
    battery = shipped.battery()
    if source is None or (has_quiz(source.design) and source.battery["name"] == battery.name):
        return battery
    return inputs_of(source)[0]


def _asking_after(source: Run | None, asking: Asking, asked: Asked, protocol: Protocol) -> Protocol:
    """What the flags leave open is as in the earlier run, if this site asked that one."""
    if not isinstance(asked, Battery):
        if asking.given():
            raise Problem("A study's design file sets how it asks. Leave out the survey's flags.")
        return protocol
    if source and not source.protocol.get("elsewhere"):
        earlier = Asking.of(Protocol.model_validate(source.protocol))
        fitting = min(earlier.phrasings or 1, asked.phrasings)
        asking = asking.over(replace(earlier, phrasings=fitting))
    return asking.applied(protocol, asked)


def budgets_after(source: Run | None, hosted: bool) -> Protocol:
    """Whose budgets a new run starts from.

    Those chosen for small models would cut hosted ones off.
    """
    if source is None or (hosted and not source.members.filter(hosted=True).exists()):
        return shipped.protocol()
    return Protocol.model_validate(source.protocol)


def _protocol_after(
    source: Run | None, max_tokens: int | None, choice_tokens: int | None, hosted: bool
) -> Protocol:
    usual = budgets_after(source, hosted)
    budgets = {
        "max_tokens": max_tokens or usual.max_tokens,
        "choice_tokens": choice_tokens or usual.choice_tokens,
    }
    return shipped.protocol().model_copy(update=budgets)

"""From questions and the names of models to an analysed run."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from valuesite.api import files, process
from valuesite.api.runs import Run
from valuesite.api_task import Task


def collect(
    items: files.Table | None = None,
    models: Iterable[str] = (),
    *,
    gateway: str,
    folder: Path | str,
    max_cost: float | None = None,
    no_cap: bool = False,
    dry_run: bool = False,
    pilot: int | None = None,
    name: str = "collected",
    carry_from: str | None = None,
    roster: files.Roster | None = None,
    open_models: bool = False,
    unlisted: bool = False,
    key_env: str | None = None,
    host: str | None = None,
    concurrency: int | None = None,
    deadline: float | None = None,
    phrasings: int | None = None,
    orders: int | None = None,
    repeats: int | None = None,
    instruction: str | None = None,
    exit: bool | None = None,
    quiz_only: bool = False,
    reasons: bool | None = None,
    max_tokens: int | None = None,
    choice_tokens: int | None = None,
    logprobs: bool = False,
    retry_failed: bool = False,
    maker: str | None = None,
    licence: str | None = None,
    progress: process.Progress = process.show,
) -> Run | None:
    """Asks the models, as the command `collect` does, and analyses their replies.

    Every reply is kept in `folder`, so the same call carries on after an interrupt and pays for
    nothing twice. Asks that may cost money need `max_cost`, in US dollars for the whole run, or
    `no_cap=True`. The other keywords are the command's flags. With `dry_run` or `pilot`, it prints
    an estimate and returns None. `progress` takes each line that it prints. `maker` and `licence`
    go into the run's credit record.
    """
    with TemporaryDirectory(prefix="valuesite-") as scratch:
        flags = process.flags(
            battery=files.items_file(items, Path(scratch)),
            model=[models] if isinstance(models, str) else list(models),
            gateway=gateway,
            max_cost=max_cost,
            no_cap=no_cap,
            dry_run=dry_run,
            pilot=pilot,
            carry_from=carry_from,
            roster=files.roster_file(roster, Path(scratch)),
            open_models=open_models,
            unlisted=unlisted,
            key_env=key_env,
            host=host,
            concurrency=concurrency,
            deadline=deadline,
            phrasings=phrasings,
            orders=orders,
            repeats=repeats,
            instruction=instruction,
            quiz_only=quiz_only,
            max_tokens=max_tokens,
            choice_tokens=choice_tokens,
            logprobs=logprobs,
            retry_failed=retry_failed,
        )
        flags += process.on_or_off("exit", exit) + process.on_or_off("reasons", reasons)
        task = Task(
            "collect",
            name,
            flags,
            scratch,
            wants_bundle=not (dry_run or pilot),
            credit_flags=process.credit_flags(maker, licence),
        )

        process.perform(task, Path(folder).expanduser().resolve(), progress)
        return Run(process.bundle_from(task)) if task.wants_bundle else None

"""From a table of answers to an analysed run."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from collection.errors import Problem
from valuesite.api import files, process
from valuesite.api.runs import Run
from valuesite.api_task import Task

FREE_TEXT = ["model", "condition", "prompt", "reply"]


def analyse(
    answers: files.Table,
    items: files.Table | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    name: str | None = None,
    labels: str | None = None,
    numbers: str | None = None,
    roster: files.Roster | None = None,
    source: files.Source | None = None,
    people: files.Table | None = None,
    phrasings: int | None = None,
    orders: int | None = None,
    repeats: int | None = None,
    instruction: str | None = None,
    exit: bool | None = None,
    maker: str | None = None,
    licence: str | None = None,
    progress: process.Progress = process.show,
) -> Run:
    """Does what `import_replies` and `export_run` do, and leaves nothing on disk.

    `answers` has a row for each reply, with `model`, `question`, and `reply` or `answer`. `items`
    has one for each question, with `id`, `text` and `options`; without it, the questions are those
    of the eleven dimensions. `columns` gives your name for one of ours, as in {"model": "llm"}.
    The other keywords are those commands' flags. `progress` takes each line that it prints.
    """
    columns = columns or {}
    if not isinstance(columns, Mapping):
        raise Problem('`columns` must be a dict, such as {"model": "llm"}.')
    read_as_text = [columns.get(ours, ours) for ours in FREE_TEXT] + [columns.get("reason", "")]
    files.require_text(answers, map(str, read_as_text))

    with TemporaryDirectory(prefix="valuesite-") as scratch:
        folder = Path(scratch)
        flags = process.flags(
            battery=files.items_file(items, folder),
            column=[f"{ours}={theirs}" for ours, theirs in columns.items()],
            labels=labels,
            numbers=numbers,
            roster=files.roster_file(roster, folder),
            source=files.source_file(source, folder),
            people=files.table_file(people, folder, "people"),
            phrasings=phrasings,
            orders=orders,
            repeats=repeats,
            instruction=instruction,
        )
        task = Task(
            "import_replies",
            # Two runs of one name could not be compared: see `comparing`.
            run=name or f"answers-{secrets.token_hex(4)}",
            flags=flags + process.on_or_off("exit", exit),
            scratch=scratch,
            file=str(files.table_file(answers, folder, "answers")),
            credit_flags=process.credit_flags(maker, licence),
        )
        try:
            process.perform(task, folder / "data", progress)
        except Problem as problem:
            if isinstance(answers, pd.DataFrame):
                problem.add_note("Rows count as in a spreadsheet: row 2 is a DataFrame's first.")
            raise
        return Run(process.bundle_from(task))

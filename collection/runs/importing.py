"""Replies collected elsewhere: the table of prompts to fill in, and the run made from it."""

import csv
import json
import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from django.db import transaction

from collection.designs import survey
from collection.errors import Problem, Remedy
from collection.gateway.responses import storable
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Entry
from collection.inputs.tables import as_text, read_table
from collection.models import Ask, Member, Outcome, Run, State
from collection.runs import outcomes
from collection.runs.planning import add_models, create_run

REQUIRED = ["model", "question", "phrasing", "order", "repeat", "reply"]
MAX_MODELS = 200

Key = tuple[str, str, int, int, int, int]  # model, question, phrasing, order, repeat, ask
Filled = dict[Key, tuple[int, dict[str, str]]]


def export_prompts(
    path: Path, battery: Battery, protocol: Protocol, models: Sequence[str] = ()
) -> int:
    """Writes CSV, or JSON Lines for a .jsonl path, and returns the number of rows."""
    if path.exists() and path.stat().st_size:
        raise Problem(f"{path} exists, and may hold replies. Give another name.")
    rows = [
        {
            "model": model,
            "question": ask.question,
            "phrasing": ask.phrasing,
            "order": ask.order,
            "repeat": ask.repeat,
        }
        | {"ask": 1, "prompt": ask.messages[-1]["content"], "reply": ""}
        | {"second_prompt": (ask.second_messages or ask.messages)[-1]["content"]}
        for model in models or [""]
        for ask in survey.expand(battery, protocol)
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix.lower() == ".jsonl":
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            csv.writer(file).writerows(
                [list(rows[0]), *([as_text(str(v)) for v in row.values()] for row in rows)]
            )
    return len(rows)


def import_replies(name: str, path: Path, battery: Battery, protocol: Protocol) -> Run:
    """All or nothing. Asks that the table leaves out stay pending."""
    filled = _read(path, battery, protocol)
    with transaction.atomic():
        run = create_run(name, battery, protocol)
        run.imported = True
        run.save(update_fields=["imported"])
        add_models(run, _entries(filled))
        # Reading the first asks makes the second asks that they owe.
        for number in (1, 2):
            for member in run.members.all():
                outcomes.save_results(_fill_all(member, number, filled))
            outcomes.settle_all(run)
        for row, _ in filled.values():
            raise Problem(
                f"Row {row} is a second ask, but no row has a first ask for it "
                "that reads as ABSTAIN."
            )
    return run


def _read(path: Path, battery: Battery, protocol: Protocol) -> Filled:
    ids = {question.id.lower(): question.id for question in battery.questions}
    ids |= {question.id: question.id for question in battery.questions}
    filled: Filled = {}
    for number, row in read_table(path, REQUIRED):
        try:
            key = _key(row, ids, protocol)
        except Problem as problem:
            raise problem.within(f"Row {number}") from problem
        if key in filled:
            same = "model, question, phrasing, order, repeat and ask"
            raise Problem(
                f"Row {number} has the same {same} as row {filled[key][0]}. Keep one of them."
            )
        filled[key] = number, row
    if not any(row["reply"].strip() for _, row in filled.values()):
        raise Problem("The table holds no reply. Fill in its reply column.")
    return filled


def _key(row: dict[str, str], ids: dict[str, str], protocol: Protocol) -> Key:
    model, written = row["model"].strip(), row["question"].strip()
    if not model:
        raise Problem("the model is empty.")
    question = ids.get(written) or ids.get(written.lower())
    if question is None:
        near = get_close_matches(written[:100], ids.values(), n=1)
        cause = f"the battery has no question {written[:100]!r}."
        if near:
            raise Problem(f"{cause} Did you mean {near[0]}?")
        raise Problem(cause, Remedy.GIVE_BATTERY)
    ask = _count(row, "ask", 2) if row.get("ask", "").strip() else 1
    return (
        model,
        question,
        _count(row, "phrasing", 3),
        _count(row, "order", 2),
        _count(row, "repeat", protocol.repeats),
        ask,
    )


def _count(row: dict[str, str], column: str, most: int) -> int:
    # Spreadsheets and pandas write whole numbers as 1.0 or 1,00.
    whole = re.fullmatch(r"\+?0*([1-9])([.,]0{1,2}|\.0+)?", row[column].strip())
    if whole is None or int(whole[1]) > most:
        raise Problem(
            f"{column} is {row[column][:40]!r}, and must be a whole number from 1 to {most}."
        )
    return int(whole[1])


def _entries(filled: Filled) -> list[Entry]:
    first: dict[str, tuple[str, int]] = {}
    for (model, *_), (number, _) in filled.items():
        name, row = first.setdefault(str(model).casefold(), (str(model), number))
        if name != model:
            raise Problem(
                f"Row {number} has the model {model!r}, and row {row} has {name!r}. "
                "Spell one model one way."
            )
    if len(first) > MAX_MODELS:
        raise Problem(f"The table names {len(first):,} models, and the limit is {MAX_MODELS}.")
    return [
        Entry.parse({"name": name}, f"The model in row {row}")
        for name, row in sorted(first.values())
    ]


def _fill_all(member: Member, number: int, filled: Filled) -> list[Ask]:
    """In the table's order, so that an error names the first faulty row on every database."""
    planned = member.asks.filter(number=number)
    asks = {
        (member.name, ask.question, ask.phrasing, ask.order, ask.repeat, number): ask
        for ask in planned
    }
    keys = sorted(asks.keys() & filled.keys(), key=lambda key: filled[key][0])
    for key in keys:
        _fill(asks[key], *filled.pop(key))
    return [asks[key] for key in keys]


def _fill(ask: Ask, number: int, row: dict[str, str]) -> None:
    _check_prompt(ask, number, row)
    ask.state, ask.reply = State.STORED, storable(row["reply"])
    for name in ("host", "served_model", "request_id", "finish_reason"):
        setattr(ask, name, storable(row.get(name, "")).strip() or None)
    ask.host_source = "table" if ask.host else None
    if not ask.reply and row.get("outcome", "").strip().lower() == Outcome.FAILED:
        ask.state, ask.outcome, ask.reply = State.DONE, Outcome.FAILED, None


def _check_prompt(ask: Ask, number: int, row: dict[str, str]) -> None:
    """A letter means nothing if the options were shown in another order."""
    shown = [row.get(column, "").casefold().split() for column in ("prompt", "second_prompt")]
    if shown[0] and ask.prompt.casefold().split() not in shown:
        raise Problem(
            f"Row {number}: its prompt is not the battery's for that question, phrasing and order. "
            "Drop the prompt column if the difference is harmless.",
            Remedy.GIVE_BATTERY,
        )

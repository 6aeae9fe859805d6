"""Replies collected elsewhere: the table of prompts to fill in, and the run made from it."""

import csv
import datetime
import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from django.db import transaction

from collection.designs import survey
from collection.errors import Problem, Remedy
from collection.gateway.responses import storable
from collection.inputs.battery import Battery
from collection.inputs.cells import date_in, in_row, number_in
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Entry
from collection.inputs.tables import as_text
from collection.models import Ask, Member, Outcome, Run, State
from collection.runs import outcomes
from collection.runs.planning import add_models, create_run
from collection.runs.reply_table import DETAILS, Filled, Import, Key, ReplyTable

__all__ = ["Filled", "Import", "Key", "export_prompts", "import_replies"]

# What `export_prompts` writes for filling in.
REQUIRED = ["model", "question", "phrasing", "order", "repeat", "reply"]
MAX_MODELS = 200
MAX_ASKS = 2_000_000
NO_ANSWER = [outcome for outcome in Outcome.values if outcome != Outcome.ANSWERED]
# How R, pandas and Excel write a missing value.
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none"}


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
    json_lines = path.suffix.lower() == ".jsonl"
    # Without a byte-order mark, Excel reads CSV in the system's own encoding.
    with path.open("w", encoding="utf-8" if json_lines else "utf-8-sig", newline="") as file:
        if json_lines:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            csv.writer(file).writerows(
                [list(rows[0]), *([as_text(str(v)) for v in row.values()] for row in rows)]
            )
    return len(rows)


def import_replies(
    name: str, path: Path, battery: Battery, protocol: Protocol, given: Import | None = None
) -> Run:
    """All or nothing. Asks that the table leaves out stay pending."""
    given = given or Import()
    table = ReplyTable(path, battery, given)
    protocol, entries, filled = table.design(protocol), _entries(table), table.filled
    if (asks := len(entries) * len(battery.questions) * protocol.asks) > MAX_ASKS:
        raise Problem(f"The table's design has {asks:,} asks, and the limit is {MAX_ASKS:,}.")
    with transaction.atomic():
        run = create_run(name, battery, protocol)
        run.imported = True
        run.source, run.people = (part and part.dump() for part in (given.source, given.people))
        run.save(update_fields=["imported", "source", "people"])
        members = add_models(run, entries)
        # Reading the first asks makes the second asks that they owe.
        for number in (1, 2):
            for member in members:
                filled_in = _fill_all(member, number, filled, protocol)
                outcomes.save_results(filled_in)
                Ask.objects.bulk_create(outcomes.second_asks(filled_in, run))
            outcomes.settle_all(run)
        for row, _ in filled.values():
            raise Problem(
                f"Row {row} is a second ask, but no row has a first ask for it "
                "that reads as ABSTAIN."
            )
    return run


def _entries(table: ReplyTable) -> list[Entry]:
    first: dict[str, tuple[str, int]] = {}
    for (model, *_), (number, _) in table.filled.items():
        name, row = first.setdefault(str(model).casefold(), (str(model), number))
        if name != model:
            raise Problem(
                f"Row {number} has the model {model!r}, and row {row} has {name!r}. "
                "Spell one model one way."
            )
    if len(first) > MAX_MODELS:
        raise Problem(f"The table names {len(first):,} models, and the limit is {MAX_MODELS}.")
    listed = {entry.name.casefold(): entry for entry in table.given.roster}
    named = first.keys() | {model.casefold() for model, _ in table.variants}
    if listed and not listed.keys() & named:
        raise Problem("The roster names none of the table's models. Spell them as the table does.")
    for (model, _), variant in table.variants.items():
        own = listed.get(variant.name.casefold(), variant)
        own = own if own.variant else Entry(**own.stated(), variant=variant.variant)
        listed[variant.name.casefold()] = own.inheriting(listed.get(model.casefold(), own))
    entries = [
        Entry.parse({"name": name}, f"The model in row {row}")
        for name, row in sorted(first.values())
    ]
    return [listed.get(e.name.casefold(), e).model_copy(update={"name": e.name}) for e in entries]


def _fill_all(member: Member, number: int, filled: Filled, protocol: Protocol) -> list[Ask]:
    """In the table's order, so that an error names the first faulty row on every database."""
    planned = member.asks.filter(number=number)
    asks = {
        (member.name, ask.question, ask.phrasing, ask.order, ask.repeat, number): ask
        for ask in planned
    }
    keys = sorted(asks.keys() & filled.keys(), key=lambda key: filled[key][0])
    for key in keys:
        row_number, row = filled.pop(key)
        with in_row(row_number):
            _fill(asks[key], row, protocol)
    found = [asks[key] for key in keys]
    if protocol.elsewhere:
        _save_prompts(found)
    return found


def _fill(ask: Ask, row: dict[str, str], protocol: Protocol) -> None:
    ask.state, ask.reply = State.STORED, storable(row.get("reply", ""))
    for name in DETAILS:
        setattr(ask, name, storable(row.get(name, "")).strip() or None)
    ask.host_source = "table" if ask.host else None
    outcome = row.get("outcome", "").strip().lower()
    if protocol.elsewhere:
        _take_their_record(ask, row)
    else:
        _check_prompt(ask, row)
    if protocol.elsewhere and protocol.elsewhere.read:
        _take_answer(ask, row.get("answer", ""), outcome)
    elif not ask.reply and outcome == Outcome.FAILED:
        ask.state, ask.outcome, ask.reply = State.DONE, Outcome.FAILED, None


def _take_their_record(ask: Ask, row: dict[str, str]) -> None:
    ask.messages = [{"role": "user", "content": storable(row.get("prompt", ""))}]
    if row.get("asked_on", "").strip().lower() not in MISSING:
        day = date_in(row["asked_on"], "asked_on")
        ask.started_at = datetime.datetime.combine(day, datetime.time(), datetime.UTC)


def _save_prompts(asks: list[Ask]) -> None:
    known = sorted((ask for ask in asks if ask.prompt), key=lambda ask: ask.prompt)
    for _, same in groupby(known, lambda ask: ask.prompt):
        first, *rest = same
        Ask.objects.filter(pk__in=[a.pk for a in (first, *rest)]).update(messages=first.messages)


def _take_answer(ask: Ask, answer: str, outcome: str) -> None:
    ask.state, ask.reply = State.DONE, ask.reply or None
    if option := _option(ask, answer):
        ask.outcome, ask.letter, ask.value = Outcome.ANSWERED, option["letter"], option["value"]
        return
    if outcome not in ("", *NO_ANSWER):
        raise Problem(
            f"answer is empty, so outcome must be one of {', '.join(NO_ANSWER)}, "
            f"and it is {outcome[:40]!r}."
        )
    ask.outcome, ask.reason = outcome or Outcome.UNREADABLE, "the table gives no answer"
    if ask.number == 2 and ask.outcome == Outcome.DECLINED:
        ask.outcome = Outcome.REFUSED


def _option(ask: Ask, answer: str) -> dict[str, Any] | None:
    """By its text or, failing that, its number in the battery's order. None for an empty cell."""
    options = ask.options if ask.order == 1 else ask.options[::-1]
    text, number = " ".join(answer.casefold().split()), number_in(answer)
    for option in options:
        if text == " ".join(option["text"].casefold().split()):
            return option
    for option in options:
        if number is not None and number == number_in(option["text"]):
            return option
    if number in range(1, len(options) + 1):
        return options[int(number or 0) - 1]
    if text in MISSING:
        return None
    texts = " / ".join(option["text"] for option in options)
    raise Problem(
        f"answer is {answer[:60]!r}, which is neither a number from 1 to {len(options)} nor an "
        f"option of '{ask.question}': {texts[:300]}. "
        "A column of letters or raw text is called `reply`."
    )


def _check_prompt(ask: Ask, row: dict[str, str]) -> None:
    """A letter means nothing if the options were shown in another order."""
    shown = [row.get(column, "").casefold().split() for column in ("prompt", "second_prompt")]
    if shown[0] and ask.prompt.casefold().split() not in shown:
        raise Problem(
            "its prompt is not the battery's for that question, phrasing and order. "
            "Drop the prompt column if the difference is harmless.",
            Remedy.GIVE_BATTERY,
        )

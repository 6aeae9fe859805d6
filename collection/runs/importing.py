"""Replies collected elsewhere: the table of prompts to fill in, and the run made from it."""

import csv
import datetime
import json
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from django.db import transaction

from collection.designs import survey, variants
from collection.errors import Problem, Remedy
from collection.gateway.responses import storable
from collection.inputs.battery import Battery
from collection.inputs.cells import MISSING, date_in, folded, number_in
from collection.inputs.protocol import Protocol
from collection.inputs.tables import as_text
from collection.inputs.variants import Variant
from collection.models import Ask, Member, Outcome, Run, State
from collection.runs import outcomes
from collection.runs.planning import add_unplanned, create_run, new_ask
from collection.runs.reply_table import DETAILS, MAX_MODELS, Import, ReplyTable
from collection.runs.staging import Filled, Key, Staged, staging

__all__ = ["MAX_MODELS", "Filled", "Import", "Key", "export_prompts", "import_replies"]

# What `export_prompts` writes for filling in.
REQUIRED = ["model", "question", "phrasing", "order", "repeat", "reply"]
MAX_ASKS = 2_000_000
NO_ANSWER = [outcome for outcome in Outcome.values if outcome != Outcome.ANSWERED]
STRAY = "is a second ask, but no row has a first ask for it that reads as ABSTAIN."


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
    with staging() as staged:
        table = ReplyTable(path, battery, given, staged)
        protocol, entries = table.design(protocol), table.entries()
        if (asks := len(entries) * len(battery.questions) * protocol.asks) > MAX_ASKS:
            raise Problem(f"The table's design has {asks:,} asks, and the limit is {MAX_ASKS:,}.")
        with transaction.atomic():
            run = create_run(name, battery, protocol)
            run.imported = True
            run.source, run.people = (part and part.dump() for part in (given.source, given.people))
            run.save(update_fields=["imported", "source", "people"])
            filler = Filler(staged, battery, protocol)
            made = chain.from_iterable(map(filler.asks_of, add_unplanned(run, entries)))
            while batch := list(islice(made, outcomes.BATCH)):
                if not filler.faulty:
                    Ask.objects.bulk_create(batch)
            filler.require_sound()
    return run


class Filler:
    """Makes each ask with its row filled in and read, a question at a time."""

    def __init__(self, staged: Staged, battery: Battery, protocol: Protocol) -> None:
        self.staged, self.battery, self.protocol = staged, battery, protocol
        self.faulty = 0
        # The one that comes first in the table, whatever the order of the work.
        self._first: tuple[int, Problem] | None = None

    def asks_of(self, member: Member) -> Iterator[Ask]:
        plan = variants.expand(self.battery, self.protocol, Variant.in_details(member.details))
        for question, planned in groupby(plan, attrgetter("question")):
            rows = self.staged.of(member.name, question)
            first = [new_ask(member, one) for one in planned]
            yield from self._filled(first, member, rows)
            yield from self._filled(outcomes.second_asks(first, member.run), member, rows)
            for number, _ in rows.values():
                self._note(number, Problem(f"Row {number} {STRAY}"))

    def require_sound(self) -> None:
        if self._first and self.faulty > 1:
            raise self._first[1].within(f"{self.faulty:,} rows cannot be used. The first")
        if self._first:
            raise self._first[1]

    def _filled(self, asks: list[Ask], member: Member, rows: Filled) -> list[Ask]:
        """Takes the rows that it uses out of `rows`."""
        for ask in asks:
            slot = member.name, ask.question, ask.phrasing, ask.order, ask.repeat
            if not (found := rows.pop((*slot, ask.number), None)):
                continue
            try:
                _fill(ask, found[1], self.protocol)
            except Problem as problem:
                self._note(found[0], problem.within(f"Row {found[0]}"))
                rows.pop((*slot, 2), None)  # whether that was owed is not known
            else:
                if ask.state == State.STORED:
                    outcomes.read(ask)
        return asks

    def _note(self, number: int, problem: Problem) -> None:
        self.faulty += 1
        if self._first is None or number < self._first[0]:
            self._first = number, problem


def _fill(ask: Ask, row: dict[str, str], protocol: Protocol) -> None:
    ask.state, ask.reply = State.STORED, storable(row.get("reply", ""))
    for name in DETAILS:
        setattr(ask, name, storable(row.get(name, "")).strip() or None)
    ask.host_source = "table" if ask.host else None
    outcome = row.get("outcome", "").strip().lower()
    outcome = "" if outcome in MISSING else outcome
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
    text, number = folded(answer), number_in(answer)
    for option in options:
        if text == folded(option["text"]):
            return option
    for option in options:
        if number is not None and number == number_in(option["text"]):
            return option
    if number in range(1, len(options) + 1):
        _require_plain_numbers(options, answer)
        return options[int(number or 0) - 1]
    if text in MISSING:
        return None
    texts = " / ".join(option["text"] for option in options)
    raise Problem(
        f"answer is {answer[:60]!r}, which is neither a number from 1 to {len(options)} nor an "
        f"option of '{ask.question}': {texts[:300]}. "
        "A column of letters or raw text is called `reply`."
    )


def _require_plain_numbers(options: list[dict[str, Any]], answer: str) -> None:
    """On a scale of 0 to 4, a 5 shows that the table counts from 1, and that its 4s are misread."""
    places = range(1, len(options) + 1)
    for place, option in zip(places, options, strict=True):
        if (number := number_in(option["text"])) in places and number != place:
            raise Problem(
                f"answer is {answer[:60]!r}, and no option reads so. These options are numbers "
                "themselves, so give each answer as its option's text."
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

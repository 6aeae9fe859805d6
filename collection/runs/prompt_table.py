"""Every prompt as a table, to be filled in elsewhere and imported."""

import csv
import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path

from collection.designs import survey
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.tables import as_text


@dataclass(frozen=True)
class PromptRow:
    model: str
    question: str
    phrasing: int
    order: int
    repeat: int
    ask: int
    prompt: str
    reply: str
    second_prompt: str


def export_prompts(
    path: Path, battery: Battery, protocol: Protocol, models: Sequence[str] = ()
) -> int:
    """Writes CSV or JSON Lines, as the suffix says, and returns the number of rows."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".txt", ".jsonl"):
        raise Problem(f"{path.name} must end in .csv or .jsonl. A spreadsheet opens the first.")
    if path.exists() and path.stat().st_size:
        raise Problem(f"{path} exists, and may hold replies. Give another name.")

    rows = []
    for model in models or [""]:
        for ask in survey.expand(battery, protocol):
            row = PromptRow(
                model,
                ask.question,
                ask.phrasing,
                ask.order,
                ask.repeat,
                ask=1,
                prompt=ask.messages[-1]["content"],
                reply="",
                second_prompt=(ask.second_messages or ask.messages)[-1]["content"],
            )
            rows.append(row)

    if suffix == ".jsonl":
        _write_json_lines(path, rows)
    else:
        _write_csv(path, rows)
    return len(rows)


def _write_json_lines(path: Path, rows: list[PromptRow]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in rows:
            file.write(json.dumps(asdict(row), ensure_ascii=False) + "\n")


def _write_csv(path: Path, rows: list[PromptRow]) -> None:
    # Without a byte-order mark, Excel reads CSV in the system's own encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(column.name for column in fields(PromptRow))
        for row in rows:
            writer.writerow(as_text(str(value)) for value in astuple(row))

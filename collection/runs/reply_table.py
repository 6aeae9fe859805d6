"""Reads a table of replies or answers, and works out the design that it was collected under."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from sys import intern

from collection.errors import Problem, Remedy
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from collection.inputs.cells import in_row, whole
from collection.inputs.protocol import MAX_REPEATS, Elsewhere, Protocol
from collection.inputs.roster import Entry
from collection.inputs.sources import Marks, Source
from collection.inputs.tables import read_table

GRID = ["phrasing", "order", "repeat"]
DETAILS = ["host", "served_model", "request_id", "finish_reason"]
KEPT = ["reply", "answer", "outcome", "prompt", "second_prompt", "asked_on", *DETAILS]
COLUMNS = ["model", "question", *GRID, "ask", *KEPT]
# Read only where `called` names it, as a table may use the word for something else.
VARIANT = "variant"

Key = tuple[str, str, int, int, int, int]  # model, question, phrasing, order, repeat, ask
# Each ask's row number, and those of its cells that are not empty.
Filled = dict[Key, tuple[int, dict[str, str]]]


@dataclass(frozen=True)
class Import:
    """What comes with a table."""

    # The table's own name for some of the COLUMNS.
    called: Mapping[str, str] = field(default_factory=dict)
    numbered: bool = False
    asking: Asking = field(default_factory=Asking)
    roster: list[Entry] = field(default_factory=list)
    source: Source | None = None
    people: Marks | None = None


def columns_called(pairs: list[str]) -> dict[str, str]:
    """From pairs such as `model=llm`."""
    called = {}
    for pair in filter(str.strip, pairs):
        ours, _, theirs = (part.strip() for part in pair.partition("="))
        if ours.lower() not in (*COLUMNS, VARIANT) or not theirs:
            raise Problem(
                f"{pair[:80]!r} names no column. Write ours=yours, as in model=llm. "
                f"Ours are: {', '.join(COLUMNS)}, {VARIANT}."
            )
        called[ours.lower()] = theirs
    return called


class ReplyTable:
    def __init__(self, path: Path, battery: Battery, given: Import) -> None:
        self.battery, self.given = battery, given
        self.filled: Filled = {}
        self.columns: set[str] = set()
        # The entries of the variants that a column makes, by model and label.
        self.variants: dict[tuple[str, str], Entry] = {}
        self._ids = {question.id.lower(): question for question in battery.questions}
        self._ids |= {question.id: question for question in battery.questions}
        rows = read_table(path, ["model", "question"], optional=COLUMNS, called=given.called)
        for number, row in rows:
            self._add(number, row)
        replies, answers = (self._holds(column) for column in ("reply", "answer"))
        if not (replies or answers):
            raise Problem(
                "The table holds no reply. It needs a column `reply` with raw text, or `answer` "
                "with each option's text or number.",
                Remedy.NAME_COLUMNS,
            )
        self.read_by_others = answers and (not replies or "answer" in given.called)

    def design(self, protocol: Protocol) -> Protocol:
        """The protocol's design for a table laid out as `export_prompts` does, else the table's."""
        phrasings, orders, repeats, asks = map(
            max, zip(*(key[2:] for key in self.filled), strict=True)
        )
        own_prompts = not (self.read_by_others or self.given.numbered or self.given.source)
        classic = (
            {*GRID, "reply"} <= self.columns
            and not (self.read_by_others or self.given.numbered)
            and repeats <= protocol.repeats
            and all(q.format != "item" and len(q.phrasings) == 3 for q in self.battery.questions)
        )
        own_prompts = own_prompts and (classic or self._holds("prompt"))
        found = Asking() if classic else Asking(phrasings, orders, repeats)
        if not own_prompts:
            found = found.over(Asking(exit=asks == 2))
            labels = "numbers" if self.given.numbered else "letters"
            elsewhere = Elsewhere.model_validate({"labels": labels, "read": self.read_by_others})
            protocol = protocol.model_copy(update={"elsewhere": elsewhere})
        return self.given.asking.over(found).applied(protocol, self.battery)

    def _holds(self, column: str) -> bool:
        return any(cells.get(column, "").strip() for _, cells in self.filled.values())

    def _add(self, number: int, row: dict[str, str]) -> None:
        with in_row(number):
            key = self._key(row)
        if key in self.filled:
            same = "model, question, phrasing, order, repeat and ask"
            fix = "Keep one of them" if "repeat" in row else "Number them in a column `repeat`"
            raise Problem(f"Row {number} has the same {same} as row {self.filled[key][0]}. {fix}.")
        self.columns |= row.keys()
        # Prompts and hosts recur, and are kept once.
        self.filled[key] = number, {name: intern(row[name]) for name in KEPT if row.get(name)}

    def _variant(self, model: str, label: str) -> Entry:
        if (model, label) not in self.variants:
            entry = Entry.parse({"variant": {"of": model, "label": label}}, "Its variant")
            if any(entry.name == other.name for other in self.variants.values()):
                raise Problem(f"two variants would be named {entry.name}. Spell each one way.")
            self.variants[model, label] = entry
        return self.variants[model, label]

    def _key(self, row: dict[str, str]) -> Key:
        model, written = row["model"].strip(), row["question"].strip()
        if not model:
            raise Problem("the model is empty.")
        if VARIANT in self.given.called and (label := row[VARIANT].strip()):
            model = self._variant(model, label).name
        # pandas writes an id such as 17 as 17.0.
        question = self._ids.get(written) or self._ids.get(written.lower().removesuffix(".0"))
        if question is None:
            near = get_close_matches(written[:100], [q.id for q in self.battery.questions], n=1)
            cause = f"the battery has no question {written[:100]!r}."
            if near:
                raise Problem(f"{cause} Did you mean {near[0]}?")
            raise Problem(cause, Remedy.GIVE_BATTERY)
        asking = self.given.asking
        limits = {
            "phrasing": asking.phrasings or len(question.phrasings),
            "order": asking.orders or 2,
            "repeat": asking.repeats or MAX_REPEATS,
            "ask": 2,
        }
        phrasing, order, repeat, ask = (
            whole(row[column], column, most) if row.get(column, "").strip() else 1
            for column, most in limits.items()
        )
        return intern(model), question.id, phrasing, order, repeat, ask

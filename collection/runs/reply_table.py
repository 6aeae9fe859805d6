"""Reads a table of replies or answers, and works out the design that it was collected under."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from collection.errors import Problem, Remedy
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from collection.inputs.cells import in_row, tidied, whole
from collection.inputs.protocol import MAX_REPEATS, Elsewhere, Protocol
from collection.inputs.roster import Entry
from collection.inputs.sources import Marks, Source
from collection.inputs.tables import NoColumn, read_table
from collection.runs.staging import Key, Staged

GRID = ["phrasing", "order", "repeat"]
DETAILS = ["host", "served_model", "request_id", "finish_reason"]
KEPT = ["reply", "answer", "outcome", "prompt", "second_prompt", "asked_on", *DETAILS]
COLUMNS = ["model", "question", *GRID, "ask", *KEPT]
# Read only where `called` names it, as a table may use the word for something else.
VARIANT = "variant"
MAX_MODELS = 200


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
    def __init__(self, path: Path, battery: Battery, given: Import, staged: Staged) -> None:
        self.battery, self.given, self.staged = battery, given, staged
        self.columns: set[str] = set()
        # The entries of the variants that a column makes, by model and label.
        self.variants: dict[tuple[str, str], Entry] = {}
        self._with_text: set[str] = set()
        # By name in lower case: its spelling, and the first row that has it.
        self._models: dict[str, tuple[str, int]] = {}
        self._ids = {question.id.lower(): question for question in battery.questions}
        self._ids |= {question.id: question for question in battery.questions}
        rows = read_table(path, ["model", "question"], optional=COLUMNS, called=given.called)
        try:
            for number, row in rows:
                self._add(number, row)
        except NoColumn as lack:
            if lack.column not in COLUMNS:  # one that was named already, and wrongly
                raise
            raise Problem(lack.cause, Remedy.NAME_COLUMNS, column=lack.column) from lack
        replies, answers = (column in self._with_text for column in ("reply", "answer"))
        if not (replies or answers):
            raise Problem(
                "The table holds no reply. It needs a column `reply` with raw text, or `answer` "
                "with each option's text or number.",
                Remedy.NAME_COLUMNS,
                column="answer",
            )
        self.read_by_others = answers and (not replies or "answer" in given.called)

    def design(self, protocol: Protocol) -> Protocol:
        """The protocol's design for a table laid out as `export_prompts` does, else the table's."""
        phrasings, orders, repeats, asks = self.staged.highest()
        own_prompts = not (self.read_by_others or self.given.numbered or self.given.source)
        classic = (
            {*GRID, "reply"} <= self.columns
            and not (self.read_by_others or self.given.numbered)
            and repeats <= protocol.repeats
            and all(q.format != "item" and len(q.phrasings) == 3 for q in self.battery.questions)
        )
        own_prompts = own_prompts and (classic or "prompt" in self._with_text)
        found = Asking() if classic else Asking(phrasings, orders, repeats)
        if not own_prompts:
            found = found.over(Asking(exit=asks == 2))
            labels = "numbers" if self.given.numbered else "letters"
            elsewhere = Elsewhere.model_validate({"labels": labels, "read": self.read_by_others})
            protocol = protocol.model_copy(update={"elsewhere": elsewhere})
        return self.given.asking.over(found).applied(protocol, self.battery)

    def entries(self) -> list[Entry]:
        """The table's models, as the roster describes them."""
        listed = {tidied(entry.name).casefold(): entry for entry in self.given.roster}
        named = self._models.keys() | {model.casefold() for model, _ in self.variants}
        if listed and not listed.keys() & named:
            raise Problem(
                "The roster names none of the table's models. Spell them as the table does."
            )
        for (model, _), variant in self.variants.items():
            own = listed.get(variant.name.casefold(), variant)
            own = own if own.variant else Entry(**own.stated(), variant=variant.variant)
            listed[variant.name.casefold()] = own.inheriting(listed.get(model.casefold(), own))
        return [
            listed.get(name.casefold(), Entry(name=name)).model_copy(update={"name": name})
            for name, _ in sorted(self._models.values())
        ]

    def _add(self, number: int, row: dict[str, str]) -> None:
        with in_row(number):
            key = self._key(row)
        self._meet(key[0], number)
        cells = {name: row[name] for name in KEPT if row.get(name)}
        if twin := self.staged.add(key, number, cells):
            same = "model, question, phrasing, order, repeat and ask"
            fix = "Keep one of them" if "repeat" in row else "Number them in a column `repeat`"
            raise Problem(f"Row {number} has the same {same} as row {twin}. {fix}.")
        self.columns |= row.keys()
        self._with_text.update(name for name, cell in cells.items() if cell.strip())

    def _meet(self, model: str, number: int) -> None:
        name, first = self._models.setdefault(model.casefold(), (model, number))
        if name != model:
            raise Problem(
                f"Row {number} has the model {model!r}, and row {first} has {name!r}. "
                "Spell one model one way."
            )
        if first == number:
            Entry.parse({"name": name}, f"The model in row {number}")
        if len(self._models) > MAX_MODELS:
            raise Problem(f"Row {number} names one model more than the limit of {MAX_MODELS}.")

    def _variant(self, model: str, label: str) -> Entry:
        if (model, label) not in self.variants:
            entry = Entry.parse({"variant": {"of": model, "label": label}}, "Its variant")
            if any(entry.name == other.name for other in self.variants.values()):
                raise Problem(f"two variants would be named {entry.name}. Spell each one way.")
            self.variants[model, label] = entry
        return self.variants[model, label]

    def _key(self, row: dict[str, str]) -> Key:
        model, written = tidied(row["model"]), row["question"].strip()
        if not (model and written):
            raise Problem(f"the {'question' if model else 'model'} is empty.")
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
        return model, question.id, phrasing, order, repeat, ask

"""Reads a table of replies or answers, and works out the design that it was collected under."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from collection.errors import Problem, Remedy
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery, Question
from collection.inputs.cells import is_blank, readings, tidied, whole
from collection.inputs.protocol import MAX_REPEATS, Elsewhere, Protocol
from collection.inputs.roster import RosterEntry
from collection.inputs.sources import Marks, Source
from collection.inputs.tables import HIDE_SHEET, Cells, NoColumn, Place, Table, in_row
from collection.inputs.unused import Tell
from collection.runs.staging import Key, Row, Staged
from collection.runs.table_models import TableModels

GRID = ["phrasing", "order", "repeat"]
DETAILS = ["host", "served_model", "request_id", "finish_reason"]
RESULTS = ["reply", "answer", "outcome", "prompt", "second_prompt", "asked_on", *DETAILS]
COLUMNS = ["model", "question", *GRID, "ask", *RESULTS]
# Each of its values is a variant of the row's model.
CONDITION = "condition"
# These two are read only where `called` names them, as a table may use the words for something
# else. A variant is a condition by another name.
VARIANT, REASON = "variant", "reason"
NAMEABLE = [*COLUMNS, CONDITION, VARIANT, REASON]
KEPT = [*RESULTS, REASON]
# The columns that decide how a row is scored, and what else tables call them.
OTHER_NAMES = {
    "order": ["order", "ordering", "reversed", "flipped", "swapped", "shuffled", "permutation"],
    "phrasing": ["phrasing"],
    "repeat": ["repeat", "repetition"],
    "outcome": ["outcome"],
}


@dataclass(frozen=True)
class Import:
    """What comes with a table."""

    # The table's own name for some of the COLUMNS.
    called: Mapping[str, str] = field(default_factory=dict)
    # Whether the options were numbered in the prompts of the raw replies.
    numbered: bool = False
    asking: Asking = field(default_factory=Asking)
    roster: list[RosterEntry] = field(default_factory=list)
    source: Source | None = None
    people: Marks | None = None
    # The order in which an answer's number counts the options: "battery" or "shown".
    numbers: str | None = None


def columns_called(pairs: list[str]) -> dict[str, str]:
    """From pairs such as `model=llm`."""
    called: dict[str, str] = {}
    for pair in pairs:
        if not pair.strip():
            continue
        ours, _, theirs = pair.partition("=")
        ours, theirs = ours.strip().lower(), theirs.strip()
        if ours not in NAMEABLE or not theirs:
            raise Problem(
                f"{pair[:80]!r} names no column. Write ours=yours, as in model=llm. "
                f"Ours are: {', '.join(NAMEABLE)}."
            )
        if called.setdefault(ours, theirs) != theirs:
            raise Problem(f"{ours} is given two columns, {called[ours]} and {theirs}. Keep one.")
    if CONDITION in called and VARIANT in called:
        raise Problem("condition and variant are two names for one column. Keep one.")
    return called


class ReplyTable:
    """Making one reads the whole file into `staged`."""

    def __init__(self, path: Path, battery: Battery, given: Import, staged: Staged) -> None:
        self.battery = battery
        self.given = given
        self.staged = staged
        self._most_repeats = given.asking.repeats or MAX_REPEATS
        self._questions = {question.id.lower(): question for question in battery.questions}
        self._questions |= {question.id: question for question in battery.questions}

        is_named = CONDITION in given.called or VARIANT in given.called
        self._read(path, COLUMNS if is_named else [*COLUMNS, CONDITION])
        # One condition throughout sets nothing apart, so its rows are the models' own.
        if not is_named and len(self._conditions) == 1 and "" not in self._conditions:
            staged.clear()
            self._read(path, COLUMNS)

        self._count_repeats_from_one()
        self._refuse_columns_that_could_count()

    @property
    def read_by_others(self) -> bool:
        """Whether the answers count, and not the raw replies."""
        if "answer" not in self._columns_with_text:
            return False
        return "reply" not in self._columns_with_text or "answer" in self.given.called

    def design(self, protocol: Protocol) -> Protocol:
        """The protocol's design for a table laid out as `export_prompts` does, else the table's."""
        phrasings, orders, repeats, asks = self.staged.highest()
        lettered_replies = not (self.read_by_others or self.given.numbered)
        shuffled = self.given.asking.orders is None and self.staged.orders_are_shuffled()
        asks_if_shuffled = len(self.models) * len(self.battery.questions) * phrasings * repeats
        # A few rows of the protocol's grid can look shuffled by chance. A whole table cannot.
        surely_shuffled = shuffled and self.staged.first_asks() == asks_if_shuffled
        fits_protocol = (
            lettered_replies
            and not surely_shuffled
            and {*GRID, "reply"} <= self._columns
            and repeats <= protocol.repeats
            and all(q.format != "item" and len(q.phrasings) == 3 for q in self.battery.questions)
        )
        asked_with_our_prompts = (
            lettered_replies
            and not self.given.source
            and (fits_protocol or "prompt" in self._columns_with_text)
        )

        asking = Asking() if fits_protocol else Asking(phrasings, orders, repeats)
        if not asked_with_our_prompts:
            asking = asking.over(Asking(exit=asks == 2))
            elsewhere = Elsewhere(
                labels="numbers" if self.given.numbered else "letters",
                read=self.read_by_others,
                shuffled=shuffled and not fits_protocol,
            )
            protocol = protocol.model_copy(update={"elsewhere": elsewhere})
        return self.given.asking.over(asking).applied(protocol, self.battery)

    def tell_unused(self, protocol: Protocol, tell: Tell) -> None:
        self._table.tell_unused(tell)
        filled = self._columns_with_text
        if "answer" in filled and not self.read_by_others:
            tell("The column 'answer' was not used, as the raw replies were read.")
        if "outcome" in filled and not self.read_by_others:
            tell("The column 'outcome' was used only where it says that an ask failed.")
        if "asked_on" in filled and not protocol.elsewhere:
            tell("The column 'asked_on' was not used. Dates are kept with a source record.")
        if "second_prompt" in filled and protocol.elsewhere:
            tell("The column 'second_prompt' was not used.")

    def _read(self, path: Path, columns: list[str]) -> None:
        self.models = TableModels()
        self._table = Table(path, ["model", "question"], columns, called=self.given.called)
        self._columns: set[str] = set()
        self._columns_with_text: set[str] = set()
        self._conditions: set[str] = set()
        self._any_answer_is_a_number = False
        # By model: the first row whose repeat is 0, and the first whose repeat is at the limit.
        self._repeat_zero: dict[str, Place] = {}
        self._repeat_at_limit: dict[str, Place] = {}
        self._stage_rows()

    def _stage_rows(self) -> None:
        try:
            for place, row in self._table:
                self._stage(place, row)
        except NoColumn as lack:
            if lack.column not in COLUMNS:  # one that was named already, and wrongly
                raise
            raise Problem(lack.cause, Remedy.NAME_COLUMNS, column=lack.column) from lack

        if not {"reply", "answer"} & self._columns_with_text:
            others = ", ".join(column.label for column in self._table.unused)[:300]
            raise Problem(
                "The table holds no reply. It needs a column `reply` with raw text, or `answer` "
                "with each option's text or number." + (f" It has {others}." if others else ""),
                Remedy.NAME_COLUMNS,
                column="answer",
            )

    def _stage(self, place: Place, row: Cells) -> None:
        with in_row(place):
            key = self._key(row)
            if "reply" not in row and "answer" not in row and place.sheet:
                raise Problem(f"the sheet has no column named answer or reply. {HIDE_SHEET}")
        self.models.add(key.model, place)
        if key.repeat == 0:
            self._repeat_zero.setdefault(key.model, place)
        elif key.repeat == self._most_repeats:
            self._repeat_at_limit.setdefault(key.model, place)

        cells = {}
        for name in KEPT:
            cell = row.get(name, "")
            # An option may be called NA, and a reply of NA is missing rather than empty.
            if not is_blank(cell) or (name in ("answer", "reply") and cell.strip()):
                cells[name] = cell
        self._columns.update(row)
        self._columns_with_text.update(name for name in cells if not is_blank(cells[name]))
        if not self._any_answer_is_a_number:
            self._any_answer_is_a_number = bool(readings(cells.get("answer", "")))

        if twin := self.staged.add(key, Row(place, cells)):
            raise self._duplicate(place, twin, numbered="repeat" in row)

    def _count_repeats_from_one(self) -> None:
        """Model by model, as a table may be joined from files that count differently."""
        most = self._most_repeats
        for model, zero in self._repeat_zero.items():
            if last := self._repeat_at_limit.get(model):
                raise Problem(
                    f"{last.opening} has repeat {most}, and {zero} has repeat 0. "
                    f"That makes {most + 1} repeats, and the most is {most}."
                )
            self.staged.count_repeats_from_one(model)

    def _duplicate(self, place: Place, twin: Place, numbered: bool) -> Problem:
        sentences = [
            f"{place.opening} has the same model, question, phrasing, order, repeat and ask "
            f"as {twin}.",
            "Keep one of them." if numbered else "Number them in a column `repeat`.",
        ]
        if place.sheet != twin.sheet:
            sentences.append(HIDE_SHEET)
        if labels := [column.label for column in self._table.unused if column.name]:
            sentences.append(f"These columns are not read: {', '.join(labels)[:300]}.")
        return Problem(" ".join(sentences))

    def _refuse_columns_that_could_count(self) -> None:
        order_matters = self._any_answer_is_a_number or not self.read_by_others
        for column in self._table.unused:
            for ours, names in OTHER_NAMES.items():
                if column.is_notes or ours in column.beside:
                    continue
                if column.is_named_like(names) and (ours != "order" or order_matters):
                    raise column.refusal(
                        f"The table has no column {ours}.", Remedy.NAME_COLUMNS, column=ours
                    )

    def _key(self, row: Cells) -> Key:
        model = tidied(row["model"])
        if is_blank(model):
            raise Problem("the model is empty.")

        condition = row.get(VARIANT, row.get(CONDITION, ""))
        label = "" if is_blank(condition) else condition.strip()
        self._conditions.add(label)
        if label:
            model = self.models.variant(model, label).name

        question = self._question(row["question"].strip())
        asking = self.given.asking
        return Key(
            model,
            question.id,
            phrasing=_number(row, "phrasing", asking.phrasings or len(question.phrasings)),
            order=_number(row, "order", asking.orders or 2),
            repeat=_number(row, "repeat", self._most_repeats, least=0),
            ask=_number(row, "ask", 2),
        )

    def _question(self, written: str) -> Question:
        if not written:
            raise Problem("the question is empty.")
        # pandas writes an id such as 17 as 17.0.
        for id in (written, written.lower().removesuffix(".0")):
            if id in self._questions:
                return self._questions[id]

        cause = f"the battery has no question {written[:100]!r}."
        if near := get_close_matches(written[:100], [q.id for q in self.battery.questions], n=1):
            raise Problem(f"{cause} Did you mean {near[0]}?")
        raise Problem(cause, Remedy.GIVE_BATTERY)


def _number(row: Cells, column: str, most: int, least: int = 1) -> int:
    cell = row.get(column, "")
    return whole(cell, column, most, least) if cell.strip() else 1

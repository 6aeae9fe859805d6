"""Makes a run from a table of replies that were collected elsewhere."""

import datetime
from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from pathlib import Path

from django.db import transaction

from collection.designs import Planned, variants
from collection.errors import NameTaken, Problem, Remedy
from collection.gateway.responses import storable
from collection.inputs.battery import Battery
from collection.inputs.cells import MISSING, date_in, folded, is_blank
from collection.inputs.protocol import Protocol
from collection.inputs.tables import Cells, Place
from collection.inputs.unused import Tell, about_file, to_the_log
from collection.inputs.variants import Variant
from collection.models import Ask, Member, Outcome, Run, State
from collection.reading.refusals import CODED_BY_SOURCE
from collection.runs import outcomes
from collection.runs.answers import option_meant
from collection.runs.inserting import insert_asks
from collection.runs.planning import add_unplanned, create_run, new_ask
from collection.runs.reasons import reason_ask
from collection.runs.reply_table import DETAILS, REASON, Import, ReplyTable
from collection.runs.staging import Key, Row, Staged, staging

MAX_ASKS = 2_000_000
NO_ANSWER = [outcome for outcome in Outcome.values if outcome != Outcome.ANSWERED]


def import_replies(
    name: str,
    path: Path,
    battery: Battery,
    protocol: Protocol,
    given: Import | None = None,
    tell: Tell = to_the_log,
) -> Run:
    """All or nothing. Asks that the table leaves out stay pending. It tells what went unused."""
    given = given or Import()
    tell = about_file(path.name, tell)
    with staging() as staged:
        table = ReplyTable(path, battery, given, staged)
        protocol = table.design(protocol)
        entries = table.models.entries(given.roster, tell)
        asks = len(entries) * len(battery.questions) * protocol.asks
        if asks > MAX_ASKS:
            raise Problem(f"The table's design has {asks:,} asks, and the limit is {MAX_ASKS:,}.")

        with transaction.atomic():
            run = create_run(name, battery, protocol)
            _require_uncited(name)
            run.imported = True
            run.source = given.source.dump() if given.source else None
            run.people = given.people.dump() if given.people else None
            run.save(update_fields=["imported", "source", "people"])
            maker = AskMaker(staged, battery, protocol, given)
            maker.store(add_unplanned(run, entries))

    table.tell_unused(protocol, tell)
    if maker.unused_reasons:
        tell(f"Reasons in rows without a first answer were not used: {maker.unused_reasons:,}.")
    return run


def _require_uncited(name: str) -> None:
    """A table's answers have no exact times, so only their run's name tells them from others."""
    holder = Ask.objects.filter(source_run=name).values_list("run__name", flat=True).first()
    if holder:
        raise NameTaken(
            f"The run '{holder}' has answers from an earlier run named '{name}', and this table's "
            "would be mistaken for them. Choose another name."
        )


class AskMaker:
    """Makes each ask with its row filled in and read, a question at a time."""

    def __init__(self, staged: Staged, battery: Battery, protocol: Protocol, given: Import) -> None:
        self._staged = staged
        self._battery = battery
        self._protocol = protocol
        self._given = given
        self.unused_reasons = 0
        self._faulty_rows = 0
        # The one that comes first in the table, whatever the order of the work.
        self._first_fault: tuple[Place, Problem] | None = None

    def store(self, members: list[Member]) -> None:
        asks = chain.from_iterable(map(self._asks_of, members))
        while batch := list(islice(asks, outcomes.BATCH)):
            if not self._faulty_rows:
                insert_asks(batch)

        if self._first_fault:
            _, problem = self._first_fault
            if self._faulty_rows > 1:
                raise problem.within(f"{self._faulty_rows:,} rows cannot be used. The first")
            raise problem

    def _asks_of(self, member: Member) -> Iterator[Ask]:
        plan = variants.expand(self._battery, self._protocol, Variant.in_details(member.details))
        for question, planned in groupby(plan, attrgetter("question")):
            rows = self._staged.rows_of(member.name, question)
            wanted = list(planned)
            if self._protocol.shuffled:
                wanted = _in_drawn_orders(wanted, rows)
            first_asks = [new_ask(member, one) for one in wanted]
            reasons = self._fill_all(first_asks, member, rows)
            second_asks = outcomes.second_asks(first_asks, member.run)
            self._fill_all(second_asks, member, rows)
            yield from first_asks + second_asks + reasons

            for place, _ in rows.values():
                cause = "is a second ask, but no row has a first ask for it that reads as ABSTAIN"
                self._note_fault(place, Problem(f"{place.opening} {cause}."))

    def _fill_all(self, asks: list[Ask], member: Member, rows: dict[Key, Row]) -> list[Ask]:
        """Takes the rows that it uses out of `rows`. Returns the reasons that came with them."""
        reasons = []
        for ask in asks:
            key = Key(member.name, ask.question, ask.phrasing, ask.order, ask.repeat, ask.number)
            row = rows.pop(key, None)
            if row is None:
                continue
            try:
                self._fill(ask, row.cells)
            except Problem as problem:
                self._note_fault(row.place, problem.within(row.place.opening))
                rows.pop(key._replace(ask=2), None)  # whether that was owed is not known

            if REASON in row.cells and ask.number == 1 and ask.outcome == Outcome.ANSWERED:
                reasons.append(_given_reason(ask, row.cells[REASON]))
            elif REASON in row.cells:
                self.unused_reasons += 1
        return reasons

    def _fill(self, ask: Ask, cells: Cells) -> None:
        if self._is_missing(cells):
            return

        reply = cells.get("reply", "")
        ask.state = State.STORED
        ask.reply = "" if is_blank(reply) else storable(reply)
        for name in DETAILS:
            setattr(ask, name, storable(cells.get(name, "")).strip() or None)
        ask.host_source = "table" if ask.host else None

        elsewhere = self._protocol.elsewhere
        if elsewhere:
            _take_prompt_and_date(ask, cells)
        else:
            _check_prompt(ask, cells)

        answer = cells.get("answer", "")
        outcome = folded(cells.get("outcome", ""))
        if elsewhere and elsewhere.read:
            _take_answer(ask, option_meant(ask, answer, self._given.numbers), outcome)
        elif not ask.reply and outcome == Outcome.FAILED:
            ask.state, ask.outcome, ask.reply = State.DONE, Outcome.FAILED, None
        else:
            outcomes.read(ask)
            if answer and "reply" not in self._given.called:
                _check_answer(ask, answer, self._given.numbers)

    def _is_missing(self, cells: Cells) -> bool:
        """A row whose reply is NA, and that tells no more, counts as a row that is not there."""
        elsewhere = self._protocol.elsewhere
        if elsewhere and elsewhere.read:
            return False
        if "reply" not in cells or not is_blank(cells["reply"]):
            return False
        failed = folded(cells.get("outcome", "")) == Outcome.FAILED
        return is_blank(cells.get("answer", "")) and not failed

    def _note_fault(self, place: Place, problem: Problem) -> None:
        self._faulty_rows += 1
        if self._first_fault is None or place < self._first_fault[0]:
            self._first_fault = place, problem


def _in_drawn_orders(plan: list[Planned], rows: dict[Key, Row]) -> list[Planned]:
    """One ask for each repeat. A missing one, whose order nobody knows, stands under order 1."""
    orders = {(key.phrasing, key.repeat): key.order for key in rows if key.ask == 1}
    return [one for one in plan if one.order == orders.get((one.phrasing, one.repeat), 1)]


def _given_reason(first: Ask, text: str) -> Ask:
    reason = reason_ask(first, request="")
    reason.reply = storable(text)
    reason.started_at = first.started_at
    outcomes.read(reason)
    return reason


def _take_prompt_and_date(ask: Ask, cells: Cells) -> None:
    ask.messages = [{"role": "user", "content": storable(cells.get("prompt", ""))}]
    if folded(cells.get("asked_on", "")) not in MISSING:
        day = date_in(cells["asked_on"], "asked_on")
        ask.started_at = datetime.datetime.combine(day, datetime.time(), datetime.UTC)


def _take_answer(ask: Ask, chosen: int | None, outcome: str) -> None:
    ask.state = State.DONE
    ask.reply = ask.reply or None
    if chosen is not None:
        if outcome in NO_ANSWER:
            raise Problem(f"it has an answer, and its outcome is {outcome}. Empty one of the two.")
        option = ask.options[chosen]
        ask.outcome, ask.letter, ask.value = Outcome.ANSWERED, option["letter"], option["value"]
        return

    if outcome in MISSING:
        outcome = Outcome.UNREADABLE
    if outcome not in NO_ANSWER:
        raise Problem(
            f"answer is empty, so outcome must be one of {', '.join(NO_ANSWER)}, "
            f"and it is {outcome[:40]!r}."
        )
    if ask.number == 2 and outcome == Outcome.DECLINED:
        outcome = Outcome.REFUSED
    ask.outcome, ask.reason = outcome, CODED_BY_SOURCE


def _check_answer(ask: Ask, answer: str, numbers: str | None) -> None:
    """Where a table has both, it matters which is used only if they differ."""
    try:
        chosen = option_meant(ask, answer, numbers)
    except Problem:
        return  # it names no option, so it could not have been scored
    if chosen is not None and ask.options[chosen]["letter"] != ask.letter:
        raise Problem(
            f"answer is {answer[:60]!r}, and its reply does not read so. Say which column counts, "
            "by naming it: answer=answer or reply=reply.",
            Remedy.NAME_COLUMNS,
            column="answer",
        )


def _check_prompt(ask: Ask, cells: Cells) -> None:
    """A letter means nothing if the options were shown in another order."""
    first = cells.get("prompt", "").casefold().split()
    second = cells.get("second_prompt", "").casefold().split()
    if first and ask.prompt.casefold().split() not in (first, second):
        raise Problem(
            "its prompt is not the battery's for that question, phrasing and order. "
            "If the models were asked in other words, add a source record, and the prompts are "
            "kept as they are. Or drop the prompt column, if the difference is harmless.",
            Remedy.GIVE_BATTERY,
        )

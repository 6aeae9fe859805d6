"""The published runs, as every public page reads them.

Each process keeps them in memory. It looks for changes every few seconds, in a thread that no
request waits long for, so pages are served from the last good state while the database is locked or
away.
"""

import datetime
import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.db import Error, connection
from django.db.models import F
from django.http import Http404, HttpRequest

from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from measurements.bundles.archive import ZIP, Bundle
from measurements.bundles.dictionary import File
from measurements.bundles.formats import Row
from measurements.bundles.rows import AnyRow
from measurements.models import VALUES as VALUES
from measurements.models import Publication, Quiz, Snapshot
from measurements.published import brand, contents
from measurements.published.damage import Damaged

if TYPE_CHECKING:
    from pandas import DataFrame

FRESH_SECONDS = 2.0
PATIENCE_SECONDS = 0.25

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Withdrawal:
    date: datetime.date
    reason: str
    # The name of the run on display in its place, if there is one.
    successor: str | None


@dataclass(frozen=True)
class Card:
    """A quiz as the front page offers it."""

    slug: str = VALUES
    title: str = ""
    about: str = ""
    place: int = 0
    translations: dict[str, dict[str, str]] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Published:
    """What it hands out is shared between requests: read it, and change none of it."""

    name: str
    design: str
    checksum: str
    published_at: datetime.datetime | None  # None in a preview
    withdrawal: Withdrawal | None = None
    on_display: bool = False
    held: contents.Contents | None = field(default=None, compare=False, repr=False)
    quiz: Card = Card()
    mended_at: datetime.datetime | None = None

    @property
    def line(self) -> tuple[str, str]:
        """Runs that share it take each other's place on display."""
        return self.design, self.quiz.slug

    @property
    def damaged(self) -> bool:
        """Whether even its manifest is out of reach."""
        try:
            return not self.manifest
        except Damaged:
            return True

    @property
    def _contents(self) -> contents.Contents:
        return self.held or contents.load(self.checksum)

    @property
    def bundle(self) -> Bundle:
        return self._contents.bundle

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return self.bundle.manifest

    @property
    def battery(self) -> Battery:
        return self.bundle.battery

    @property
    def protocol(self) -> Protocol:
        return self.bundle.protocol

    @property
    def profiles(self) -> dict[str, Any]:
        return self._contents.profiles

    @property
    def dictionary(self) -> dict[str, File]:
        return self._contents.dictionary

    def rows(self, kind: type[AnyRow]) -> Sequence[AnyRow]:
        """A CSV file's rows. A bundle that is too old to have the file has none."""
        return self._contents.rows(kind)

    def table(self, name: str) -> "DataFrame":
        """A CSV file, without the apostrophes that guard spreadsheets."""
        return self._contents.table(name)

    def records(self, name: str) -> list[Row]:
        """A JSON Lines file, kept whole. For asks and attempts, stream `bundle.records` instead."""
        return self._contents.records(name)

    def file(self, name: str) -> bytes:
        return self.bundle.archive if name == ZIP else self.bundle.read(name)


class Catalogue:
    def __init__(self) -> None:
        self.runs: dict[str, Published] | None = None
        self.brand = brand.Brand()
        self._due = 0.0
        self._reading = threading.Lock()
        self._looking = threading.Lock()

    def get(self) -> dict[str, Published]:
        if self.runs is None:
            self.refresh()
        # Another thread would not see an open transaction's writes, and could wait on them.
        elif (
            time.monotonic() > self._due
            and not connection.in_atomic_block
            and self._looking.acquire(blocking=False)
        ):
            thread = threading.Thread(target=self._look, daemon=True)
            thread.start()
            thread.join(PATIENCE_SECONDS)
        return self.runs or {}

    def refresh(self) -> None:
        with self._reading:
            self.brand = brand.read()
            self.runs = _read(self.runs or {})
            self._due = time.monotonic() + FRESH_SECONDS

    def _look(self) -> None:
        try:
            self.refresh()
        except Error as error:
            self._due = time.monotonic() + FRESH_SECONDS
            log.warning("Serving the last known runs, as the database cannot be read: %s", error)
        finally:
            self._looking.release()
            connection.close()


_catalogue = Catalogue()
_selected: ContextVar[dict[str, Published]] = ContextVar("selected runs")


@contextmanager
def only(selected: Sequence[Published]) -> Iterator[None]:
    """Pages rendered in this block, by this thread, know of no other published run."""
    token = _selected.set({run.name: run for run in selected})
    try:
        yield
    finally:
        _selected.reset(token)


def _by_name() -> dict[str, Published]:
    selected = _selected.get(None)
    return _catalogue.get() if selected is None else selected


def shown(
    request: HttpRequest, run: str | None = None, design: str = "survey", quiz: str = VALUES
) -> Published:
    """The run on display, or the one of that name.

    `request.preview` stands in for the former and for its own name.
    """
    draft: Published | None = getattr(request, "preview", None)
    if draft and (run == draft.name if run else draft.line == (design, quiz)):
        return draft
    runs = _by_name()
    found = (
        runs.get(run)
        if run
        else next((r for r in runs.values() if r.on_display and r.line == (design, quiz)), None)
    )
    if found is None:
        raise Http404("No such run has been published.")
    if not found.held:
        contents.load(found.checksum)  # raises Damaged here, and not halfway down a page
    return found


def history() -> list[Published]:
    """Every run that was ever published, newest first."""
    return list(_by_name().values())


def branding() -> brand.Brand:
    """As last read with the runs. It never asks the database, so error pages can use it."""
    return _catalogue.brand


def quizzes(request: HttpRequest) -> list[Published]:
    """The survey on display in each quiz, in the order of the front page. A draft comes first."""
    found = sorted((run for run in history() if run.on_display), key=lambda run: run.quiz.place)
    if draft := getattr(request, "preview", None):
        found = [draft, *(run for run in found if run.line != draft.line)]
    return [run for run in found if run.design == "survey"]


def preview(snapshot: Snapshot, quiz: str = VALUES) -> Published:
    """A draft as it would be shown, for `request.preview`."""
    run, held = snapshot.run, contents.load(snapshot.checksum)
    card = _cards().get(quiz, Card(quiz, run.name))
    return Published(run.name, run.design, snapshot.checksum, None, held=held, quiz=card)


def changed() -> None:
    """Shows this process its own change at once. Others find it within FRESH_SECONDS."""
    if _catalogue.runs is not None:
        _catalogue.refresh()


def forget() -> None:
    """For when the database itself is swapped, as between tests."""
    global _catalogue
    _catalogue = Catalogue()


def _read(known: dict[str, Published]) -> dict[str, Published]:
    # One query, so that a publish in another process is seen whole or not at all.
    stored = {
        "checksum": F("snapshot__checksum"),
        "mended_at": F("snapshot__inspection__mended_at"),
    }
    rows: list[Any] = list(Publication.objects.in_line().annotate(**stored))
    displayed, cards = {(row.design, row.quiz): row for row in reversed(rows)}, _cards()
    rows.sort(key=lambda row: (row.published_at, row.pk), reverse=True)
    return {
        row.name: _entry(
            row,
            row.checksum,
            row.mended_at,
            displayed[row.design, row.quiz],
            cards.get(row.quiz, Card(row.quiz)),
            known.get(row.name),
        )
        for row in rows
    }


def _cards() -> dict[str, Card]:
    rows = Quiz.objects.values("slug", "title", "about", "place", "translations")
    return {row["slug"]: Card(**row) for row in rows}


def _entry(
    row: Publication,
    checksum: str,
    mended_at: datetime.datetime | None,
    displayed: Publication,
    card: Card,
    known: Published | None,
) -> Published:
    on_display, withdrawal = row == displayed, None
    if row.withdrawn_at:
        successor = None if displayed.withdrawn_at else displayed.name
        withdrawal = Withdrawal(row.withdrawn_at.date(), row.withdrawal_reason, successor)
    entry = Published(
        row.name,
        row.design,
        checksum,
        row.published_at,
        withdrawal,
        on_display,
        quiz=card,
        mended_at=mended_at,
    )
    if entry == known:
        return known
    with suppress(Damaged):
        return replace(entry, held=contents.load(checksum)) if on_display else entry
    return entry

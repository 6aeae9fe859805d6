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
from typing import Any

from django.db import Error, connection
from django.db.models import F
from django.http import Http404, HttpRequest

from collection.designs.dispatch import SURVEY, has_quiz
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from measurements.bundles.archive import MANIFEST, ZIP, Bundle
from measurements.bundles.credit import credit_in
from measurements.bundles.dictionary import File
from measurements.bundles.manifest import Manifest, read_manifest
from measurements.bundles.rows import AnyRow
from measurements.models import VALUES as VALUES
from measurements.models import Publication, Series, Snapshot
from measurements.published import brand, contents, listing
from measurements.published.credit import Askers, ShownCredit
from measurements.published.damage import Damaged
from measurements.published.exposure import RAW_FILES, Exposure, with_public_names

# How often a process looks for changes, and how long a request waits for it to finish.
FRESH_SECONDS = 2.0
WAIT_SECONDS = 0.25
# Stands in for a slug in the preview of a draft that has no quiz yet.
UNCHOSEN_QUIZ = "new-quiz"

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
    quiz: Card = Card()  # a study has the default
    mended_at: datetime.datetime | None = None
    raw_allowed: bool = False
    example: bool = False
    listed: bool = True
    made_here: bool = False
    site_name: str = ""

    @property
    def has_quiz(self) -> bool:
        return has_quiz(self.design)

    @property
    def series(self) -> tuple[str, str]:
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
    def manifest(self) -> Manifest:
        return read_manifest(with_public_names(self.bundle.manifest))

    @property
    def credit(self) -> ShownCredit:
        record = credit_in(self.manifest, self.checksum)
        maker = record.maker or self.site_name
        # A site may load a bundle that it made on another machine.
        is_ours = self.made_here or (not self.example and maker == branding().name)
        return ShownCredit(maker, record.licence, record.builds_on, is_ours)

    @property
    def askers(self) -> Askers:
        """Of the whole run."""
        return self.credit.askers(self.manifest.collected.source_runs)

    @property
    def has_own_source(self) -> bool:
        return self.credit.is_own_source(self.manifest.source)

    @property
    def asked_nothing(self) -> bool:
        """Whether all of its answers were carried from earlier runs."""
        return self.name not in self.manifest.collected.source_runs

    @cached_property
    def _exposures(self) -> list[Exposure]:
        return self._contents.exposures

    @property
    def held_back(self) -> bool:
        """Whether its raw files give away something of an account, and no editor allowed them."""
        return not self.raw_allowed and bool(self._exposures)

    @property
    def downloads(self) -> list[str]:
        """The names of the files that may be served."""
        names = [MANIFEST, ZIP, *self.manifest.files]
        if self.held_back:
            return [name for name in names if name not in RAW_FILES]
        return names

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

    def rows_where(self, kind: type[AnyRow], **wanted: str) -> list[AnyRow]:
        """Those with these values. For a file that can have too many rows to keep them typed."""
        return self._contents.rows_where(kind, wanted)

    def file(self, name: str) -> bytes:
        return self.bundle.archive if name == ZIP else self.bundle.read(name)


class RunCache:
    """This process's copy of the published runs and the brand."""

    def __init__(self) -> None:
        self.runs: dict[str, Published] | None = None
        self.brand = brand.Brand()
        self._fresh_until = 0.0
        self._refresh_lock = threading.Lock()
        self._one_background_thread = threading.Lock()

    def get(self) -> dict[str, Published]:
        if self.runs is None:
            self.refresh()
        elif self._needs_refresh() and self._one_background_thread.acquire(blocking=False):
            thread = threading.Thread(target=self._refresh_in_background, daemon=True)
            thread.start()
            thread.join(WAIT_SECONDS)
        return self.runs or {}

    def refresh(self) -> None:
        with self._refresh_lock:
            self.brand = brand.read()
            self.runs = _read_runs(self.runs or {})
            self._fresh_until = time.monotonic() + FRESH_SECONDS

    def _needs_refresh(self) -> bool:
        # Another thread would not see an open transaction's writes, and could wait on them.
        return time.monotonic() > self._fresh_until and not connection.in_atomic_block

    def _refresh_in_background(self) -> None:
        try:
            self.refresh()
        except Error as error:
            self._fresh_until = time.monotonic() + FRESH_SECONDS
            log.warning("Serving the last known runs, as the database cannot be read: %s", error)
        finally:
            self._one_background_thread.release()
            connection.close()


_cache = RunCache()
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
    return _cache.get() if selected is None else selected


def shown(
    request: HttpRequest, run: str | None = None, design: str = SURVEY, quiz: str = VALUES
) -> Published:
    """The run on display, or the one of that name.

    `request.preview` stands in for the former and for its own name.
    """
    draft: Published | None = getattr(request, "preview", None)
    if run:
        if draft and draft.name == run:
            return draft
        found = _by_name().get(run)
    else:
        if draft and draft.series == (design, quiz):
            return draft
        found = on_display(design, quiz)

    if found is None:
        raise Http404("No such run has been published.")
    if not found.held:
        contents.load(found.checksum)  # raises Damaged here, and not halfway down a page
    return found


def history() -> list[Published]:
    """Every run that was ever published, newest first."""
    return list(_by_name().values())


def listed() -> list[Published]:
    """Those that the site leads its readers to, newest first."""
    return [run for run in history() if run.listed]


def branding() -> brand.Brand:
    """As last read with the runs. It never asks the database, so error pages can use it."""
    return _cache.brand


def last_read() -> list[Published]:
    """As `history`, but it never asks the database, so error pages can use it."""
    return list(_selected.get(_cache.runs or {}).values())


def displayed(request: HttpRequest | None = None) -> list[Published]:
    """The run on display in each listed quiz and study, in order. A draft comes first."""
    found = [run for run in listed() if run.on_display]
    found.sort(key=lambda run: run.quiz.place)
    if draft := getattr(request, "preview", None):
        others = [run for run in found if run.series != draft.series]
        found = [draft, *others]
    return found


def quizzes(request: HttpRequest | None = None) -> list[Published]:
    """The survey on display in each listed quiz, in the order of the front page."""
    return [run for run in displayed(request) if run.has_quiz]


def default_quiz(request: HttpRequest | None = None) -> str:
    """The one that /quiz/ and /models/ mean: `values` if that is listed, or else the first."""
    slugs = [run.quiz.slug for run in quizzes(request)]
    if slugs and VALUES not in slugs:
        return slugs[0]
    return VALUES


def preview(snapshot: Snapshot, quiz: str | None = VALUES) -> Published:
    """A draft as it would be shown, for `request.preview`. `quiz` is None until one is chosen."""
    run = snapshot.run
    if not has_quiz(run.design):
        card = Card()
    elif row := Series.objects.quizzes().filter(slug=quiz).first():
        card = _card(row)
    else:
        card = Card(quiz or UNCHOSEN_QUIZ, run.name)
    held = contents.load(snapshot.checksum)
    # Editors alone see a preview, and must be able to look into the files.
    return Published(
        run.name,
        run.design,
        snapshot.checksum,
        None,
        held=held,
        quiz=card,
        raw_allowed=True,
        example=listing.is_example(snapshot.checksum),
        made_here=not snapshot.uploaded,
    )


def changed() -> None:
    """Shows this process its own change at once. Others find it within FRESH_SECONDS."""
    if _cache.runs is not None:
        _cache.refresh()


def forget() -> None:
    """For when the database itself is swapped, as between tests."""
    global _cache
    _cache = RunCache()


def on_display(design: str = SURVEY, quiz: str = VALUES) -> Published | None:
    """Listed or not."""
    for run in history():
        if run.on_display and run.series == (design, quiz):
            return run
    return None


def _read_runs(known: dict[str, Published]) -> dict[str, Published]:
    """By name, newest first. A run that has not changed keeps its object, and so its files."""
    # One query, so that a publish in another process is seen whole or not at all.
    rows = list(
        Publication.objects.in_display_order()
        .select_related("series")
        .annotate(checksum=F("snapshot__checksum"), mended_at=F("snapshot__inspection__mended_at"))
    )
    listings = listing.listings_of(rows)

    found = {}
    for row in sorted(rows, key=lambda row: (row.published_at, row.pk), reverse=True):
        first = listings[row.series].shown
        run = Published(
            name=row.name,
            design=row.series.design,
            checksum=row.checksum,
            published_at=row.published_at,
            withdrawal=_withdrawal(row, first),
            on_display=row == first,
            quiz=_card(row.series),
            mended_at=row.mended_at,
            raw_allowed=row.raw_allowed,
            example=row.example,
            made_here=row.made_here,
            site_name=row.site_name,
            listed=listings[row.series].lists(row),
        )
        if run == known.get(run.name):
            run = known[run.name]
        elif run.on_display:
            with suppress(Damaged):
                run = replace(run, held=contents.load(run.checksum))
        found[run.name] = run
    return found


def _card(series: Series) -> Card:
    if not series.is_quiz:
        return Card()
    return Card(series.slug, series.title, series.about, series.place, series.translations)


def _withdrawal(row: Publication, displayed: Publication) -> Withdrawal | None:
    if not row.withdrawn_at:
        return None
    successor = None if displayed.withdrawn_at else displayed.name
    return Withdrawal(row.withdrawn_at.date(), row.withdrawal_reason, successor)

"""What a process's first pages would wait for, done once before the web processes are forked."""

import gc
import logging
from collections.abc import Iterator
from contextlib import suppress

from django.db import connections
from django.test import RequestFactory
from django.urls import resolve, reverse

from measurements.analysis.survey.rows import PositionRow
from measurements.published import contents, runs
from measurements.published.damage import Damaged

SURVEY_PAGES = ("models", "compare", "measurements", "methodology", "data")

log = logging.getLogger(__name__)


def warm_up() -> None:
    """Rendering a page imports its libraries, compiles its templates and parses its tables.

    Surveys share their libraries and templates, so the smallest stands for all. The others' tables
    are parsed for their first reader, and a start does not wait for them.
    """
    published = runs.history()
    # The oldest first, as it should be the first to be forgotten.
    for run in reversed(published[: contents.RUNS_KEPT]):
        with suppress(Damaged):
            contents.load(run.checksum)
    _render(reverse("landing"))
    quizzes = [run for run in published if run.on_display and run.has_quiz and not run.damaged]
    if quizzes:
        smallest = min(quizzes, key=lambda run: run.bundle.size(PositionRow.FILE))
        for path in _pages_of(smallest):
            _render(path)
    connections.close_all()
    # The forks then share these objects, and their collectors do not walk them.
    gc.freeze()


def _pages_of(run: runs.Published) -> Iterator[str]:
    yield from (reverse(f"run-{name}", args=[run.name]) for name in SURVEY_PAGES)
    for model in run.manifest.models[:1]:
        yield reverse("run-model", args=[run.name, model.slug])
    yield reverse("run-question", args=[run.name, run.battery.questions[0].id])


def _render(path: str) -> None:
    view, args, kwargs = resolve(path)
    try:
        view(RequestFactory().get(path, headers={"host": "localhost"}), *args, **kwargs)
    except Damaged:
        pass  # it is logged where it is found
    except Exception:
        log.exception("The page %s cannot be shown.", path)  # and the others still can

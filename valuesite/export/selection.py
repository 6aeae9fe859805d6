"""Which runs an export holds, and the pages from which all the others are reached."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest
from django.urls import reverse

from collection.errors import Problem
from measurements.pages.history.addresses import comparison_addresses, history_addresses
from measurements.published import runs
from measurements.published.runs import VALUES, Published
from quiz.addresses import visitor_paths


def slug_of(run: Published) -> str:
    """The name of the run's quiz or study."""
    return run.quiz.slug if run.has_quiz else run.design


def published_slugs() -> list[str]:
    return sorted({slug_of(run) for run in runs.history()})


def selected_runs(slugs: Sequence[str]) -> list[Published]:
    """Every run of these quizzes and studies, or of all of them. Old result links need old runs."""
    runs.changed()
    known = published_slugs()
    for slug in slugs:
        if slug not in known:
            raise Problem(
                f"No quiz or study named '{slug}' has been published. "
                f"The site has: {', '.join(known) or 'none'}."
            )

    selected = [run for run in runs.history() if not slugs or slug_of(run) in slugs]
    for run in selected:
        if run.damaged:
            raise Problem(f"The run {run.name} is damaged. Mend it with import_run first.")
    return selected


def default_run() -> Published | None:
    """The run that an address such as /models/ means."""
    on_display = runs.quizzes(HttpRequest())
    for run in on_display:
        if run.quiz.slug == VALUES:
            return run
    return on_display[0] if on_display else None


def first_paths() -> Iterator[str]:
    """The front page, and the addresses that no page's HTML need link to."""
    yield from visitor_paths(HttpRequest())
    yield reverse("sitemap")
    yield reverse("robots")
    yield from history_addresses()
    yield from comparison_addresses()

    for run in runs.history():
        yield reverse("run", args=[run.name])
        if run.has_quiz:
            yield from _survey_paths(run)


def _survey_paths(run: Published) -> Iterator[str]:
    """A result's links are made in the browser, and lead to these."""
    yield reverse("run-methodology", args=[run.name])

    details = {
        "model": [model.slug for model in run.manifest.models],
        "dimension": [dimension.slug for dimension in run.battery.dimensions],
        "question": [question.id for question in run.battery.questions],
    }
    is_default = run == default_run()
    for name, keys in details.items():
        for key in keys:
            yield reverse(f"run-{name}", args=[run.name, key])
            if is_default:
                yield reverse(name, args=[key])

"""Which runs an export holds, and the pages from which all the others are reached."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from django.conf import settings
from django.urls import reverse
from django.utils import translation

from collection.errors import Problem
from measurements.analysis.survey.shape import Shape
from measurements.pages.history.addresses import comparison_addresses, history_addresses
from measurements.published import runs
from measurements.published.in_language import languages_of
from measurements.published.runs import Published
from quiz.addresses import is_playable, visitor_paths


def slug_of(run: Published) -> str:
    """The name of the run's quiz or study."""
    return run.quiz.slug if run.has_quiz else run.design


def published_slugs() -> list[str]:
    return sorted({slug_of(run) for run in runs.history()})


def check_slugs(slugs: Sequence[str]) -> None:
    runs.changed()
    known = published_slugs()
    for slug in slugs:
        if slug not in known:
            raise Problem(
                f"No quiz or study named '{slug}' has been published. "
                f"The site has: {', '.join(known) or 'none'}."
            )


def selected_runs(slugs: Sequence[str], earlier: Collection[str] = ()) -> list[Published]:
    """The runs of these quizzes and studies, or else those that the site lists.

    `earlier` names the runs of the last export. Its surveys stay, unlisted if need be, as articles
    frame their quizzes and visitors hold links to them.
    """
    runs.changed()
    candidates = _as_listed(slugs) if slugs else runs.history()
    kept = [run for run in candidates if run.has_quiz and run.name in earlier]
    kept_quizzes = {run.series for run in kept}

    selected = []
    for run in candidates:
        is_framed = run.on_display and (bool(slugs) or run.series in kept_quizzes)
        if run.listed or run in kept or is_framed:
            selected.append(run)
    return selected


def _as_listed(slugs: Sequence[str]) -> list[Published]:
    """The runs of these, as if an editor had listed them."""
    named = [run for run in runs.history() if slug_of(run) in slugs]
    displayed = {run.series: run for run in named if run.on_display}

    found = []
    for run in named:
        shown = displayed[run.series]
        is_withdrawn_quiz = shown.has_quiz and shown.withdrawal is not None
        is_replaced_example = run.example and not shown.example
        found.append(replace(run, listed=not is_withdrawn_quiz and not is_replaced_example))
    return found


def default_run() -> Published | None:
    """The run that an address such as /models/ means."""
    return runs.on_display(quiz=runs.default_quiz())


def first_paths(earlier_files: Collection[str] = ()) -> Iterator[str]:
    """The front page, and the addresses that no page's HTML need link to."""
    for language, _ in settings.LANGUAGES:
        yield from _visitor_paths_in(language, earlier_files)
    yield reverse("sitemap")
    yield reverse("robots")
    yield from history_addresses()
    yield from comparison_addresses()

    for run in runs.history():
        yield reverse("run", args=[run.name])
        if run.has_quiz:
            yield from _survey_paths(run, earlier_files)


def _visitor_paths_in(language: str, earlier_files: Collection[str]) -> list[str]:
    """For the quizzes that are offered in this language, or were in the last export."""
    playable = [run for run in runs.history() if is_playable(run)]
    with translation.override(language):
        quizzes = set()
        for run in playable:
            was_exported = reverse("field", args=[run.name]).removeprefix("/") in earlier_files
            if was_exported or language in languages_of(run):
                quizzes.add(run.series)

        if not quizzes and language != settings.LANGUAGE_CODE:
            return []
        return visitor_paths([run for run in playable if run.series in quizzes])


def _survey_paths(run: Published, earlier_files: Collection[str]) -> Iterator[str]:
    """A result's links are made in the browser, and lead to these."""
    yield reverse("run-methodology", args=[run.name])

    details = {
        "model": [model.slug for model in run.manifest.models],
        "dimension": [dimension.slug for dimension in run.battery.dimensions],
        "question": [question.id for question in run.battery.questions],
    }
    is_default = run == default_run()
    alone = Shape(run.battery, run.protocol).alone
    for name, keys in details.items():
        for key in keys:
            paths = [reverse(f"run-{name}", args=[run.name, key])]
            if is_default:
                paths.append(reverse(name, args=[key]))

            # A question that is its own dimension has one page at both addresses.
            is_copy = name == "dimension" and key in alone
            for path in paths:
                if not is_copy or f"{path.removeprefix('/')}index.html" in earlier_files:
                    yield path

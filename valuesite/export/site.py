"""Writes the public site into a folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from collection.errors import Problem
from measurements.published import runs
from measurements.published.runs import Published
from valuesite.export import headers, staleness
from valuesite.export.addresses import NO_HOST, Base
from valuesite.export.assets import copy_assets
from valuesite.export.crawling import Crawl, Progress
from valuesite.export.downloads import LARGEST, copy_downloads
from valuesite.export.hosts import host_files
from valuesite.export.output import Output
from valuesite.export.record import Record, earlier_record, own_files
from valuesite.export.rendering import Renderer
from valuesite.export.replacing import move_into, scratch_beside
from valuesite.export.selection import check_slugs, first_paths, selected_runs

MOST_BROKEN_LINKS_NAMED = 10


@dataclass(frozen=True)
class Report:
    files: int
    size: int
    largest: int
    cautions: list[str]

    def __str__(self) -> str:
        return (
            f"{self.files:,} files ({self.size / 1e6:,.1f} MB in all, "
            f"the largest {self.largest / 2**20:.1f} MiB)"
        )


def export_site(
    target: Path,
    base: Base,
    progress: Progress = lambda pages: None,
    quizzes: Sequence[str] = (),
    known_as: Path | None = None,
) -> Report:
    """Writes these quizzes and studies, or else the listed ones.

    The target changes only once every page is made. `known_as` is where it will end up, if it is
    only a step on the way.
    """
    target = target.expanduser().resolve()
    check_slugs(quizzes)

    with scratch_beside(target) as scratch:
        earlier = earlier_record(target)
        selected = selected_runs(quizzes, earlier.runs)
        _require_sound(selected)

        output = Output(scratch)
        with runs.only(selected):
            broken = _write(output, base, progress, own_files(target) | set(earlier.files))
        if selected_runs(quizzes, earlier.runs) != selected:
            raise Problem("What is published changed during the export. Export again.")

        checksums = {run.name: run.checksum for run in selected}
        move_into(target, scratch, Record(str(base), checksums, sorted(output.sizes)))
    staleness.remember(known_as or target, str(base), quizzes, selected)

    sizes = output.sizes.values()
    files = len(sizes) + 1  # with the record
    cautions = _cautions(output, base, broken) + _cautions_on_runs(selected, earlier)
    return Report(files, sum(sizes), max(sizes), cautions)


def _require_sound(selected: list[Published]) -> None:
    for run in selected:
        if run.damaged:
            raise Problem(f"The run {run.name} is damaged. Mend it with import_run first.")


def _write(
    output: Output, base: Base, progress: Progress, earlier_files: set[str]
) -> dict[str, str]:
    """Returns the links that are broken on the running site too."""
    renderer = Renderer(base)
    for run in runs.history():
        copy_downloads(run, renderer, output)

    crawl = Crawl(renderer, output, progress)
    crawl.write(first_paths(earlier_files))
    copy_assets(crawl.assets, output, with_studies=not all(run.has_quiz for run in runs.history()))

    for name, text in host_files(base, headers.rules(crawl.headers)).items():
        output.write(f"/{name}", base.without_unnamed_host(text.encode()))
    return crawl.broken


def _cautions(output: Output, base: Base, broken: dict[str, str]) -> list[str]:
    cautions = []
    for name, size in output.sizes.items():
        if size > LARGEST:
            cautions.append(f"{name} is over 25 MiB, which some hosts refuse.")
    for path, page in islice(broken.items(), MOST_BROKEN_LINKS_NAMED):
        cautions.append(f"{page} links to {path}, which the running site does not have either.")
    if base.host == NO_HOST:
        cautions.append(
            "No host was named, so citations, link previews and the sitemap have paths alone."
        )
    return cautions


def _cautions_on_runs(selected: list[Published], earlier: Record) -> list[str]:
    cautions = []
    if kept := [run.name for run in selected if not run.listed and run.name in earlier.runs]:
        cautions.append(
            f"It still holds {', '.join(kept)}, unlisted, so that the last export's embeds and "
            "result links keep working. To do without them, name your quizzes or use a new folder."
        )
    if unknown := sorted(set(earlier.runs) - {run.name for run in runs.history()}):
        cautions.append(
            f"The last export held {', '.join(unknown)}, which this site never published. "
            "Links to that no longer work."
        )
    return cautions

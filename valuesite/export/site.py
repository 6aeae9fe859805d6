"""Writes the public site into a folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from collection.errors import Problem
from measurements.published import runs
from valuesite.export import headers
from valuesite.export.addresses import NO_HOST, Base
from valuesite.export.assets import copy_assets
from valuesite.export.crawling import Crawl, Progress
from valuesite.export.downloads import LARGEST, copy_downloads
from valuesite.export.hosts import host_files
from valuesite.export.output import Output
from valuesite.export.record import Record, own_files
from valuesite.export.rendering import Renderer
from valuesite.export.replacing import move_into, scratch_beside
from valuesite.export.selection import first_paths, selected_runs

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
) -> Report:
    """Writes these quizzes and studies, or all. The target changes only once every page is made."""
    target = target.expanduser().resolve()
    selected = selected_runs(quizzes)

    with scratch_beside(target) as scratch:
        own_files(target)  # refuses a folder of other files before the work, not after it

        output = Output(scratch)
        with runs.only(selected):
            broken = _write(output, base, progress)
        if selected_runs(quizzes) != selected:
            raise Problem("What is published changed during the export. Export again.")

        checksums = {run.name: run.checksum for run in selected}
        move_into(target, scratch, Record(str(base), checksums, sorted(output.sizes)))

    sizes = output.sizes.values()
    files = len(sizes) + 1  # with the record
    return Report(files, sum(sizes), max(sizes), _cautions(output, base, broken))


def _write(output: Output, base: Base, progress: Progress) -> dict[str, str]:
    """Returns the links that are broken on the running site too."""
    renderer = Renderer(base)
    for run in runs.history():
        copy_downloads(run, renderer, output)

    crawl = Crawl(renderer, output, progress)
    crawl.write(first_paths())
    copy_assets(crawl.assets, output)

    for name, text in host_files(base, headers.rules(crawl.headers)).items():
        output.write(f"/{name}", text.encode())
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

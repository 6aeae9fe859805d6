"""Writes the whole public site into a folder."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from collection.errors import Problem
from measurements.published import runs
from measurements.published.runs import Published
from valuesite.export import copying, headers, starts
from valuesite.export.addresses import NO_HOST, Address, Base
from valuesite.export.crawling import Crawl
from valuesite.export.dressing import Dresser
from valuesite.export.menus import Menus
from valuesite.export.packs import PACKS, Packs
from valuesite.export.rendering import Rendered, Renderer
from valuesite.export.replacing import RECORD, replacing

MOST_FILES = 20_000
# For the host's rules and the record, and whatever the owner adds.
SPARE_FILES = 100
NOT_FOUND = "/404.html"
REPORT_EVERY = 500

Progress = Callable[[int], object]


@dataclass(frozen=True)
class Report:
    base: str
    files: int
    size: int
    largest: int
    # Pages and their states, whether files or packed.
    views: int
    cautions: list[str]

    def __str__(self) -> str:
        return (
            f"{self.files:,} files, {self.size / 1e6:,.1f} MB in all and "
            f"{self.largest / 2**20:.1f} MiB at most, which hold {self.views:,} views"
        )


def export_site(target: Path, base: Base, progress: Progress = lambda views: None) -> Report:
    """`progress` is told now and then how many views are done."""
    with replacing(target) as root:
        published = _published()
        if damaged := [run.name for run in published if run.damaged]:
            raise Problem(f"The run {damaged[0]} is damaged. Mend it with import_run first.")
        report = Export(root, base, published).write(progress)
        if _published() != published:
            raise Problem("What is published changed during the export. Export again.")
        return report


def _published() -> list[Published]:
    runs.changed()
    return runs.history()


class Export:
    def __init__(self, root: Path, base: Base, published: list[Published]) -> None:
        self.root, self.base, self.published = root, base, published
        copying.copy_static(root / settings.STATIC_URL.strip("/"))
        gzipped = [path for run in published for path in copying.copy_run(run, root)]
        self.dresser, self.packs = Dresser(base, gzipped), Packs(root)
        self.room = MOST_FILES - SPARE_FILES - PACKS - len(self._files())
        self.sent: dict[str, headers.Headers] = {}
        self.views = self.packed_pages = 0

    def write(self, progress: Progress) -> Report:
        renderer = Renderer(self.base)
        copied = {path for run in self.published for path in copying.run_files(run)}
        crawl = Crawl(
            renderer,
            Menus(self.published),
            skips=lambda path: path in copied or path.startswith(settings.STATIC_URL),
        )
        for address, rendered in crawl.views(starts.first_paths()):
            self._keep(address, rendered)
            self.views += 1
            if self.views % REPORT_EVERY == 0:
                progress(self.views)
        for path, outline in crawl.outlines.items():
            if outline.reads or outline.filters:
                self.packs.add(f"{path}#", outline.record())
        self.packs.close()
        self._write_for_hosts(renderer.get(Address(NOT_FOUND)))
        return self._report(crawl.broken)

    def _keep(self, address: Address, rendered: Rendered) -> None:
        path = address.path
        if "Location" in rendered.headers:
            content = self.dresser.redirect(rendered)
        elif not rendered.is_page:
            text = self.dresser.text(rendered) if rendered.is_text else None
            self._write(path, rendered.content if text is None else text)
            return
        elif address.query or (rendered.reads_query and self.room <= 0):
            self.packed_pages += not address.query
            self.packs.add(str(address), self.dresser.text(rendered))
            return
        else:
            content = self.dresser.page(rendered)
        if not address.query:
            self._note_headers(path, rendered)
            self._write(path, content)

    def _note_headers(self, path: str, rendered: Rendered) -> None:
        wanted = (headers.POLICY, headers.FRAMING)
        self.sent[path] = {
            name: rendered.headers[name] for name in wanted if name in rendered.headers
        }

    def _write(self, path: str, content: str | bytes) -> None:
        file = self.root / (f"{path}index.html" if path.endswith("/") else path)[1:]
        if ".." in file.relative_to(self.root).parts:
            raise Problem(f"The address {path} cannot be a file's name.")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        self.room -= 1

    def _write_for_hosts(self, not_found: Rendered) -> None:
        self._note_headers(NOT_FOUND, not_found)
        self._write(NOT_FOUND, self.dresser.page(not_found, missing=True))
        rules = headers.rules(self.sent)
        for name, text in headers.host_files(self.base, rules, self.dresser.gzipped).items():
            self._write(f"/{name}", text)
        record = {
            "base_url": str(self.base),
            "runs": {run.name: run.checksum for run in self.published},
            "written": sorted(entry.name for entry in self.root.iterdir()),
        }
        self._write(f"/{RECORD}", json.dumps(record, indent=2) + "\n")

    def _files(self) -> dict[Path, int]:
        found = (path for path in self.root.rglob("*") if path.is_file())
        return {path.relative_to(self.root): path.stat().st_size for path in found}

    def _report(self, broken: dict[str, str]) -> Report:
        sizes = self._files()
        cautions = [
            f"{path} is over 25 MiB, which some hosts refuse."
            for path, size in sizes.items()
            if size > copying.LARGEST
        ]
        cautions += [
            f"{page} links to {link}, which the running site does not have either."
            for link, page in list(broken.items())[:10]
        ]
        if self.packed_pages:
            cautions.append(
                f"To stay within {MOST_FILES:,} files, {self.packed_pages:,} pages are packed. "
                "Their addresses open only on a host that shows 404.html for a missing file."
            )
        if self.base.host == NO_HOST:
            cautions.append(
                "No host was named, so citations, link previews and the sitemap have paths alone."
            )
        total, largest = sum(sizes.values()), max(sizes.values())
        return Report(str(self.base), len(sizes), total, largest, self.views, cautions)

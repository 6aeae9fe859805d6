"""A run's files, with their dictionary, licence and citation."""

from dataclasses import dataclass

from measurements.analysis.designs import analysis_for
from measurements.bundles.archive import MANIFEST
from measurements.bundles.dictionary import File
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page
from measurements.published.runs import Published


@dataclass(frozen=True)
class Download:
    name: str
    size: int
    checksum: str
    # None for a file that the dictionary does not know.
    description: File | None

    @property
    def field_count(self) -> int:
        if self.description is None:
            return 0
        return len(self.description.columns) + len(self.description.fields)

    @property
    def paths(self) -> list[tuple[str, str]]:
        """As a list, since a template would take a field called `items` for the method."""
        return list(self.description.fields.items()) if self.description else []


def show(page: Page) -> Row:
    published = page.published
    return page.state(MANIFEST) | {
        "zip_size": len(published.bundle.archive),
        "files": _downloads(published),
        "recipe": analysis_for(published.design).dictionary.recipe,
    }


def _downloads(published: Published) -> list[Download]:
    """In the dictionary's order."""
    checksums = {MANIFEST: published.checksum} | published.manifest.files
    downloads = []
    for name in dict.fromkeys([*published.dictionary, *checksums]):
        if name in published.downloads:
            size = published.bundle.size(name)
            downloads.append(Download(name, size, checksums[name], published.dictionary.get(name)))
    return downloads

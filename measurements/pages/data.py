"""A run's files, with their dictionary, licence and citation."""

from measurements.analysis.designs import analysis_for
from measurements.bundles.archive import MANIFEST, ZIP
from measurements.bundles.dictionary import LICENCE, LICENCE_URL
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page

FIRST_CHOICES = {
    "positions.csv": "Where each model stands on each scale",
    "asks.csv": "Every prompt and raw reply",
    "audit.csv": "The question audit: what each exact prompt got",
}
# Where others did the asking, prompts and raw replies may be unknown.
FROM_ELSEWHERE = {"asks.csv": "Every answer, as it was imported", "audit.csv": ""}


def show(page: Page) -> Row:
    published = page.published
    checksums = {MANIFEST: published.checksum} | published.manifest["files"]
    names = dict.fromkeys(name for name in (*published.dictionary, *checksums) if name in checksums)
    files = {name: _file(page, name) | {"checksum": checksums[name]} for name in names}
    abouts = FIRST_CHOICES | (FROM_ELSEWHERE if published.protocol.elsewhere else {})
    return page.state(MANIFEST) | {
        "zip": {"url": page.file_url(ZIP), "size": len(published.bundle.archive)},
        "files": list(files.values()),
        "first_choices": [
            (files[name], about) for name, about in abouts.items() if about and name in files
        ],
        "recipe": analysis_for(published.design).dictionary.recipe,
        "our_licence": LICENCE,
        "licence_url": LICENCE_URL,
    }


def _file(page: Page, name: str) -> Row:
    entry, size = page.published.dictionary.get(name), page.published.bundle.size(name)
    fields = len(entry.columns) + len(entry.fields) if entry else 0
    return {
        "name": name,
        "url": page.file_url(name),
        "size": size,
        "entry": entry,
        "fields": fields,
        "paths": list(entry.fields.items()) if entry else [],
    }

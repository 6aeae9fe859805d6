"""A run's files. The JSON Lines files are large, and are left to the zip that has them all."""

from django.urls import reverse

from measurements.bundles.archive import MANIFEST, ZIP
from measurements.published.runs import Published
from valuesite.export.output import Output
from valuesite.export.rendering import Renderer

HELD_SUFFIXES = (".csv", ".json", ".md")
# Cloudflare Pages refuses a larger file.
LARGEST = 25 * 2**20


def zip_of(run: Published) -> str:
    return reverse("run-file", args=[run.name, ZIP])


def copy_downloads(run: Published, renderer: Renderer, output: Output) -> None:
    """The site's own view is asked for each, so a file that it holds back is not exported."""
    names = [MANIFEST, ZIP]
    for name in run.manifest.files:
        if name.endswith(HELD_SUFFIXES) and run.bundle.size(name) <= LARGEST:
            names.append(name)

    for name in names:
        path = reverse("run-file", args=[run.name, name])
        response = renderer.get(path)
        if response.status == 200:
            output.write(path, response.content)

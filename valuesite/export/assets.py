"""The scripts, styles and pictures."""

from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from valuesite.export.output import Output
from valuesite.static_files import as_served

NOT_PUBLIC = ["editor", "*.d.ts", ".*"]
FOR_STUDIES = ["studies", "regl", "regl-scatterplot"]


def copy_assets(linked: Iterable[str], output: Output, with_studies: bool) -> None:
    """All of our own, as they import one another. Of other packages', only the `linked` names."""
    names = set(linked)
    left_out = NOT_PUBLIC if with_studies else NOT_PUBLIC + FOR_STUDIES
    for name, _ in finders.FileSystemFinder().list(left_out):
        names.add(name)

    for name in sorted(names):
        if source := finders.find(name):
            content = as_served(name, Path(source).read_bytes())
            output.write(f"{settings.STATIC_URL}{name}", content)

"""The files that need no rendering: the static files, and those of the runs."""

import gzip
from pathlib import Path

from django.contrib.staticfiles import finders

from measurements.bundles.archive import MANIFEST, ZIP
from measurements.published.runs import Published
from valuesite.static_files import as_served

LARGEST = 25 * 2**20
NOT_PUBLIC = ["admin", "editor", "*.d.ts", ".*"]


def copy_static(target: Path) -> None:
    for finder in finders.get_finders():
        for name, storage in finder.list(NOT_PUBLIC):
            if not (copy := target / name).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(as_served(name, Path(storage.path(name)).read_bytes()))


def run_files(run: Published) -> dict[str, str]:
    """Each file's name, by its path on the site."""
    return {f"/runs/{run.name}/{name}": name for name in [MANIFEST, ZIP, *run.manifest["files"]]}


def copy_run(run: Published, root: Path) -> list[str]:
    """Returns the paths of the files that were too large, and now end in .gz."""
    gzipped = []
    for path, name in run_files(run).items():
        target = root / path[1:]
        target.parent.mkdir(parents=True, exist_ok=True)
        if name == ZIP:
            target.write_bytes(run.bundle.archive)
        elif run.bundle.size(name) <= LARGEST:
            target.write_bytes(run.bundle.read(name))
        else:
            gzipped.append(path)
            with gzip.GzipFile(f"{target}.gz", "wb", 6, mtime=0) as file:
                file.writelines(run.bundle.chunks(name))
    return gzipped

"""An export as one file, for an editor who has no terminal."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from valuesite.export.addresses import Base
from valuesite.export.crawling import Progress
from valuesite.export.record import RECORD
from valuesite.export.site import Report, export_site


def zip_path() -> Path:
    return Path(settings.DATA, "site.zip")


def export_zip(base: Base, progress: Progress, quizzes: Sequence[str] = ()) -> Report:
    """The last zip stays until the new one is whole."""
    with TemporaryDirectory(dir=settings.DATA) as scratch:
        folder = Path(scratch, "site")
        if zip_path().exists():
            with ZipFile(zip_path()) as last:
                last.extract(RECORD, folder)  # which says what must be kept
        report = export_site(folder, base, progress, quizzes, known_as=zip_path())

        new_zip = Path(scratch, "site.zip")
        with ZipFile(new_zip, "w", ZIP_DEFLATED) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(folder))
        new_zip.replace(zip_path())
    return report

"""An export as one file, for an editor who has no terminal."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from valuesite.export.addresses import Base
from valuesite.export.site import Progress, Report, export_site


def zip_path() -> Path:
    return Path(settings.DATA, "site.zip")


def export_zip(base: Base, progress: Progress) -> Report:
    """The last zip stays until the new one is whole."""
    with TemporaryDirectory(dir=settings.DATA) as scratch:
        folder, new = Path(scratch, "site"), Path(scratch, "site.zip")
        report = export_site(folder, base, progress)
        with ZipFile(new, "w", ZIP_DEFLATED) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(folder))
        new.replace(zip_path())
    return report

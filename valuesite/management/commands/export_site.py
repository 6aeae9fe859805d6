import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from measurements.release.transfer import install_shipped
from valuesite.export.addresses import Base
from valuesite.export.site import export_site


class Command(commands.Command):
    help = "Writes the public site as static files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="new, or an earlier export")
        parser.add_argument(
            "--base-url",
            default="/",
            metavar="URL",
            help="where the files will be, such as https://example.org/quiz/; default /",
        )

    def handle(self, folder: Path, base_url: str, **options: Any) -> None:
        base, began = Base.parse(base_url), time.monotonic()
        install_shipped()
        report = export_site(folder, base, self._progress)
        self.stdout.write(
            f"Wrote {report}, in {time.monotonic() - began:,.0f} s.\nServe {folder} at {base}"
        )
        for caution in report.cautions:
            self.stdout.write(caution)

    def _progress(self, views: int) -> None:
        if self.stdout.isatty():
            self.stdout.write(f"{views:,} views", ending="\r")

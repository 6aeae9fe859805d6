import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from measurements.release.examples import install_shipped
from valuesite.export.addresses import Base
from valuesite.export.site import export_site


class Command(commands.Command):
    help = "Writes the public site as a folder of plain pages, for any static host."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="new, or an earlier export")
        parser.add_argument(
            "--base-url",
            default="/",
            metavar="URL",
            help="where the files will be, such as https://example.org/quiz/; default /",
        )
        parser.add_argument(
            "--quiz",
            action="extend",
            nargs="+",
            metavar="SLUG",
            help="write only these quizzes or studies; default all that the site lists",
        )

    def handle(self, folder: Path, base_url: str, quiz: list[str] | None, **options: Any) -> None:
        base = Base.parse(base_url)
        install_shipped(only=quiz or ())

        began = time.monotonic()
        report = export_site(folder, base, self._progress, quiz or ())
        self.stdout.write(f"Wrote {report}, in {time.monotonic() - began:,.0f} s.")
        self.stdout.write(f"Serve {folder} at {base}")
        for caution in report.cautions:
            self.stdout.write(caution)

    def _progress(self, pages: int) -> None:
        if self.stdout.isatty():
            self.stdout.write(f"{pages:,} pages", ending="\r")

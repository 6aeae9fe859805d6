from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.models import Run
from measurements.release.exporting import export_run


class Command(commands.Command):
    help = "Writes a run's bundle, analysing the run first if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument("path", metavar="DIR", help="a folder, or a name that ends in .zip")

    def handle(self, run: str, path: str, **options: Any) -> None:
        bundle = export_run(Run.named(run), path, self.stderr.write)
        self.stdout.write(
            f"Wrote '{run}' to {path}. The SHA-256 of its manifest is {bundle.checksum}."
        )

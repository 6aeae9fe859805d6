from argparse import ArgumentParser
from typing import Any

from collection import commands
from measurements.release.transfer import import_run


class Command(commands.Command):
    help = "Loads a bundle as a draft."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", help="a bundle's folder or zip")

    def handle(self, path: str, **options: Any) -> None:
        run, new = import_run(path, self.stderr.write)
        if new:
            self.stdout.write(
                f"Imported '{run.name}'. To check it and put it on display: publish {run.name}"
            )
        else:
            self.stdout.write(f"'{run.name}' is here already, with the same checksums.")

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from valuesite.server.backups import restore


class Command(commands.Command):
    help = "Makes the SQLite database from a back-up, in a new data folder or a damaged one."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that back_up wrote")

    def handle(self, file: Path, **options: Any) -> None:
        self.stdout.write(f"Restored to {restore(file, self.stdout.write)}. Next: serve")

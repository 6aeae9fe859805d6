from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from valuesite.server.backups import back_up


class Command(commands.Command):
    help = "Copies the SQLite database to a file, while the site runs."
    # Not migrated first: before an upgrade, the old schema is what must be kept.
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(
            f"Backed up to {file} ({file.stat().st_size / 1e6:,.1f} MB). Keep it private."
        )

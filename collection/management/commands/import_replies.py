from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.designs import shipped
from collection.engine.progress import tallies
from collection.management.choosing import BatteryCommand
from collection.runs.importing import import_replies


class Command(BatteryCommand):
    help = "Makes a run from a table of replies collected elsewhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", help="the new run's name")
        parser.add_argument(
            "file",
            type=Path,
            help="CSV or JSON Lines: model, question, phrasing, order, repeat, reply",
        )
        self.add_battery_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        battery = self.chosen_battery(options) or shipped.battery()
        self.announce(battery)
        run = import_replies(options["run"], options["file"], battery, shipped.protocol())
        self.stdout.write(f"Imported {run.name}.")
        models = tallies(run)
        for tally in models:
            self.stdout.write(f"  {tally}")
        if missing := sum(tally.pending for tally in models):
            self.stdout.write(
                f"{missing:,} asks have no row, counting the second asks that declines owe. "
                "They are missing."
            )
        self.stdout.write(f"Next: export_run {run.name} FOLDER")

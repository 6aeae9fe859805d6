"""How a command chooses its questions."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from collection.inputs.battery import Battery


class BatteryCommand(commands.Command):
    def add_battery_arguments(self, parser: ArgumentParser) -> Any:
        """Returns their group, of which only one may be given."""
        group = parser.add_mutually_exclusive_group()
        about = "questions other than the shipped ones"
        group.add_argument("--battery", type=Path, metavar="FILE", help=about)
        return group

    def chosen_battery(self, options: dict[str, Any]) -> Battery | None:
        return Battery.load(options["battery"]) if options["battery"] else None

    def announce(self, battery: Battery) -> None:
        self.stdout.write(f"Questions: {battery.name}, version {battery.version}.")

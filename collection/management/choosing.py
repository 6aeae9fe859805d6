"""How a command chooses its questions, and the way in which they are asked."""

from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import fields
from pathlib import Path
from typing import Any

from collection import commands
from collection.inputs.asking import Asking, design_in_words
from collection.inputs.battery import Battery
from collection.inputs.items import load_battery
from collection.inputs.protocol import Protocol


class BatteryCommand(commands.Command):
    def add_battery_arguments(self, parser: ArgumentParser) -> Any:
        """Returns the group of those that give questions, of which only one may be given."""
        add = parser.add_argument
        add("--phrasings", type=int, metavar="N", help="wordings of each question, 1 to 5")
        add("--orders", type=int, metavar="N", help="2 to ask with the options reversed too, or 1")
        add("--repeats", type=int, metavar="N", help="asks of each exact prompt, 1 to 100")
        add("--instruction", metavar="TEXT", help="what each prompt opens with")
        add("--exit", action=BooleanOptionalAction, help="whether a model may reply ABSTAIN")
        group = parser.add_mutually_exclusive_group()
        about = "your own questions: an item table (.csv or .xlsx), or YAML"
        group.add_argument("--battery", type=Path, metavar="FILE", help=about)
        return group

    def chosen_battery(self, options: dict[str, Any]) -> Battery | None:
        return load_battery(options["battery"], self.stdout.write) if options["battery"] else None

    def chosen_asking(self, options: dict[str, Any]) -> Asking:
        return Asking(**{one.name: options[one.name] for one in fields(Asking)})

    def announce(self, battery: Battery) -> None:
        self.stdout.write(f"Questions: {battery.name}, version {battery.version}.")

    def announce_design(self, protocol: Protocol) -> None:
        self.stdout.write(f"Each question: {design_in_words(protocol)}.")

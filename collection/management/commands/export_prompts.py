from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands, shipped
from collection.battery import Battery
from collection.importing import export_prompts


class Command(commands.Command):
    help = "Writes every prompt as a table, to be filled in elsewhere and loaded with import_replies."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a .csv or .jsonl file to make")
        parser.add_argument("--battery", type=Path, metavar="FILE", help="questions other than the shipped ones")
        parser.add_argument("--model", action="append", default=[], help="fills in the model column; may be repeated")

    def handle(self, *args: Any, **options: Any) -> None:
        battery = Battery.load(options["battery"]) if options["battery"] else shipped.battery()
        rows = export_prompts(options["file"], battery, shipped.protocol(), options["model"])
        self.stdout.write(f"Wrote {rows:,} prompts to {options['file']}. Fill in model and reply.")
        self.stdout.write("Where a reply is ABSTAIN, send second_prompt and add a copy of the row with ask set to 2.")

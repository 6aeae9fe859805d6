from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.designs import shipped
from collection.runs.prompt_table import export_prompts
from valuesite.management.edited import EditedBatteryCommand, current_battery


class Command(EditedBatteryCommand):
    help = (
        "Writes every prompt as a table, to be filled in elsewhere and loaded with import_replies."
    )
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a .csv or .jsonl file to make")
        self.add_battery_arguments(parser)
        parser.add_argument(
            "--model",
            action="append",
            default=[],
            help="fills in the model column; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        battery = self.chosen_battery(options) or current_battery()
        self.announce(battery)
        protocol = self.chosen_asking(options).applied(shipped.protocol(), battery)

        rows = export_prompts(options["file"], battery, protocol, options["model"])
        self.stdout.write(f"Wrote {rows:,} prompts to {options['file']}. Fill in model and reply.")
        if protocol.exit:
            self.stdout.write(
                "Where a reply is ABSTAIN, send second_prompt and add a copy of the "
                "row with ask set to 2."
            )

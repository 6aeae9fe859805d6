from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection.designs import shipped
from collection.engine.progress import tallies
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Roster
from collection.inputs.sources import Source, load_marks
from collection.models import Run
from collection.runs.answers import NUMBERINGS
from collection.runs.importing import import_replies
from collection.runs.reply_table import Import, columns_called
from measurements.release.import_summary import import_summary
from valuesite.management.edited import EditedBatteryCommand, current_battery


class Command(EditedBatteryCommand):
    help = "Makes a run from a table of replies or answers collected elsewhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("run", help="the new run's name")
        add("file", type=Path, help=".csv, .json(l) or .xlsx: model, question, and reply or answer")
        self.add_battery_arguments(parser)
        add(
            "--column",
            action="append",
            default=[],
            metavar="OURS=YOURS",
            help="a column that is called otherwise, such as model=llm, or reason=NAME to take "
            "the models' reasons; may be repeated",
        )
        add(
            "--labels",
            choices=["letters", "numbers"],
            default="letters",
            help="how the options were labelled for raw replies",
        )
        add(
            "--numbers",
            choices=NUMBERINGS,
            help="whether an answer's number counts in the battery's order, or as it was shown",
        )
        add("--roster", type=Path, metavar="FILE", help="display names, makers and who is scored")
        add("--source", type=Path, metavar="FILE", help="who asked and how; needed for publishing")
        add("--people", type=Path, metavar="FILE", help="a table of group, dimension and position")

    def handle(self, *args: Any, **options: Any) -> None:
        battery = self.chosen_battery(options) or current_battery()
        self.announce(battery)

        given = self._given(battery, options)
        run = import_replies(
            options["run"], options["file"], battery, shipped.protocol(), given, self.stdout.write
        )
        self._report(run)

    def _given(self, battery: Battery, options: dict[str, Any]) -> Import:
        source = Source.load(options["source"]) if options["source"] else None
        people = None
        if options["people"]:
            credit = source.citation if source else ""
            people = load_marks(options["people"], battery, credit, self.stdout.write)

        return Import(
            called=columns_called(options["column"]),
            numbered=options["labels"] == "numbers",
            numbers=options["numbers"],
            asking=self.chosen_asking(options),
            roster=Roster.load(options["roster"]).models if options["roster"] else [],
            source=source,
            people=people,
        )

    def _report(self, run: Run) -> None:
        protocol = Protocol.model_validate(run.protocol)
        self.announce_design(protocol)
        self.stdout.write(f"Imported {run.name}.")
        for tally in tallies(run):
            self.stdout.write(f"  {tally}")

        for sentence in import_summary(run):
            self.stdout.write(sentence)
        publish = f", or publish {run.name} --quiz NAME" if run.source else ""
        self.suggest(f"Next: export_run {run.name} FOLDER{publish}")

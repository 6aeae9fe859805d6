from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.models import Run
from measurements.management import operator
from measurements.release.publishing import roll_back
from valuesite.editor.workflow import consequences


class Command(commands.Command):
    help = (
        "Takes a run off display and shows the one before it. The run's own pages stay; "
        "`publish` brings it back."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run", help="the run that is on display")

    def handle(self, run: str, **options: Any) -> None:
        shown = roll_back(Run.named(run), by=operator())
        self.stdout.write(f"'{shown.name}' is on display again.")

        for sentence in consequences.of_change_to(shown.series):
            self.stdout.write(sentence)

from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.models import Run
from measurements.management import operator
from measurements.release.publishing import withdraw
from valuesite.editor.workflow import consequences


class Command(commands.Command):
    help = (
        "Marks a published run as wrong, for good, and displays the one before it. "
        "Its pages and files stay."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument(
            "--reason", required=True, help="shown on the run's pages and result links"
        )

    def handle(self, run: str, reason: str, **options: Any) -> None:
        shown = withdraw(Run.named(run), reason, by=operator())
        self.stdout.write(f"'{run}' is withdrawn.")
        if shown.withdrawn_at:
            self.stdout.write(
                f"There is no earlier run, so '{shown.name}' still shows at its addresses, "
                "marked as wrong."
            )
        else:
            self.stdout.write(f"'{shown.name}' is on display.")

        for sentence in consequences.of_change_to(shown.series):
            self.stdout.write(sentence)

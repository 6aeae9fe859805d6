from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.engine.steps import reread
from collection.models import Run, State
from measurements.release import snapshots


class Command(commands.Command):
    help = (
        "Reads a run's stored replies again with today's reader. "
        "A published run is read into a new run, which is analysed by today's rules."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument(
            "--into",
            metavar="RUN",
            help="the new run's name (default for a published run: RUN-reread)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        source = Run.named(options["run"])
        run, changes = reread(source, options["into"])
        self.stdout.write(
            f"{run.name}: read with reader {run.reader_version}; "
            f"{changes.total():,} readings changed."
        )
        for (before, after), count in changes.most_common():
            self.stdout.write(
                f"  {count:,} from {before} to {after}"
                + (" (another option)" if before == after else "")
            )

        # Where others asked, an ask that their table lacks stays missing.
        pending = run.asks.filter(state=State.PENDING, member__dropped_reason="").count()
        if pending and not run.protocol.get("elsewhere"):
            self.stdout.write(
                f"{pending:,} asks are pending, as a decline owes a second ask. "
                "Run collect to make them."
            )
        elif source.frozen:
            snapshots.analyse(run)
            self.stdout.write(f"It is analysed. To show it, run: publish {run.name}")

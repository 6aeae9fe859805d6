from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.models import Run
from measurements.analysis.citation import made_by
from measurements.bundles.credit import credit_of_bundle
from measurements.management.credit_flags import add_credit_flags
from measurements.release.credit import choose_credit
from measurements.release.exporting import export_run


class Command(commands.Command):
    help = "Writes a run's bundle, analysing the run first if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument("path", metavar="DIR", help="a folder, or a name that ends in .zip")
        add_credit_flags(parser)

    def handle(self, run: str, path: str, **options: Any) -> None:
        choose_credit(Run.named(run), maker=options["maker"], licence=options["licence"])
        bundle = export_run(Run.named(run), path, self.stderr.write)
        self.stdout.write(
            f"Wrote '{run}' to {path}. The SHA-256 of its manifest is {bundle.checksum}."
        )
        self.stdout.write(made_by(credit_of_bundle(bundle)))

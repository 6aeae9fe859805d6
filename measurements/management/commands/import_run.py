from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from collection import commands
from measurements.models import Inspection
from measurements.release.transfer import import_run


class Command(commands.Command):
    help = "Loads a bundle as a draft, or mends a stored copy of it that is damaged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", help="a bundle's folder or zip")

    def handle(self, path: str, **options: Any) -> None:
        began = timezone.now()
        run, new = import_run(path, self.stderr.write)
        if new:
            self.stdout.write(
                f"Imported '{run.name}'. To check it and put it on display: publish {run.name}"
            )
        elif Inspection.objects.filter(snapshot__run=run, mended_at__gte=began).exists():
            self.stdout.write(f"Mended '{run.name}', whose stored bundle was damaged.")
        else:
            self.stdout.write(f"'{run.name}' is here already, with the same checksums.")

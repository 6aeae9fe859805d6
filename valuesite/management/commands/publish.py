from typing import Any

from collection.models import Run
from measurements.management.commands import publish
from valuesite.editor.workflow.changes import bring_up_to_date


class Command(publish.Command):
    """Protocol changes recorded in the admin also reach a run published from a terminal."""

    def handle(self, run: str, **options: Any) -> None:
        bring_up_to_date(Run.named(run))
        super().handle(run, **options)

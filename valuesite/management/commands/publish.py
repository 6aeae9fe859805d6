from typing import Any

from collection.models import Run
from measurements.management.commands import publish
from valuesite.editor.workflow.changes import bring_up_to_date


class Command(publish.Command):
    """The protocol changes recorded in the admin reach a run that is published from
    a terminal too.
    """

    def handle(self, run: str, **options: Any) -> None:
        bring_up_to_date(Run.named(run))
        super().handle(run, **options)

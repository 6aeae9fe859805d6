from typing import Any

from collection.management.commands import collect
from valuesite.editor.workflow.cautions import withdrawal_of
from valuesite.management.edited import EditedBatteryCommand


class Command(EditedBatteryCommand, collect.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if options["carry_from"]:
            self._warn(withdrawal_of(options["carry_from"]))
        super().handle(*args, **options)

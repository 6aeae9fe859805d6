"""Lets a command ask the questions as editors have changed them in the admin."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from collection.database import prepare_database
from collection.inputs.battery import Battery
from collection.management.choosing import BatteryCommand
from measurements.models import VALUES
from valuesite.editor.models import BatteryVersion
from valuesite.editor.workflow import batteries
from valuesite.environment import make_folder


class EditedBatteryCommand(BatteryCommand):
    def add_battery_arguments(self, parser: ArgumentParser) -> Any:
        group = super().add_battery_arguments(parser)
        about = "the eleven dimensions' questions as they now stand in the admin"
        group.add_argument("--edited-battery", action="store_true", help=about)
        return group

    def chosen_battery(self, options: dict[str, Any]) -> Battery | None:
        if not options["edited_battery"]:
            return super().chosen_battery(options)
        make_folder(settings.DATA)
        prepare_database()  # export_prompts otherwise needs none
        return batteries.current()

    def announce(self, battery: Battery) -> None:
        super().announce(battery)
        if not (
            self.needs_database and BatteryVersion.objects.filter(series__slug=VALUES).exists()
        ):
            return
        edited = batteries.current()
        if edited != battery:
            self.stdout.write(
                f"Editors have other questions in the admin: {edited.name}, version "
                f"{edited.version}. To use those, start a new run with --edited-battery."
            )

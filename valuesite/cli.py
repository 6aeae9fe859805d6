"""The entry point of `valuesite` and `manage.py`."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class

from collection.database import make_private
from valuesite.environment import make_folder

HELP = {"help", "-h", "--help"}
OURS = ("collection", "measurements", "valuesite")


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if getattr(command, "needs_database", subcommand != "check") and HELP.isdisjoint(self.argv):
            _make_data_folder()
            make_private()
        return command

    def main_help_text(self, commands_only: bool = False) -> Any:
        if commands_only:
            return super().main_help_text(commands_only)
        ours = sorted((name, app) for name, app in get_commands().items() if app in OURS)
        lines = [f"  {name:<16} {load_command_class(app, name).help}" for name, app in ours]
        more = (
            f"`{self.prog_name} help COMMAND` gives the options. "
            "`help --commands` lists Django's commands too."
        )
        return "\n".join([f"Usage: {self.prog_name} COMMAND", "", *lines, "", more])


def _make_data_folder() -> None:
    try:
        make_folder(settings.DATA)
    except OSError as error:
        sys.exit(
            f"The data folder {settings.DATA} cannot be made: {error.strerror}. "
            "Name another in VALUESITE_DATA."
        )


def main() -> None:
    if os.name == "nt":
        sys.exit("valuesite runs on Linux and macOS. On Windows, use WSL: run `wsl --install`.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valuesite.settings")
    Utility(sys.argv).execute()

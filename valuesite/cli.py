"""The entry point of `valuesite` and `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valuesite.settings")
    execute_from_command_line(sys.argv)

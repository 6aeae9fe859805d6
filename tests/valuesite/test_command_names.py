from collections import Counter
from pathlib import Path

from django.apps import apps
from django.core.management import find_commands

OURS = ("collection", "measurements", "quiz", "valuesite")


def test_no_two_of_our_apps_have_a_command_of_one_name():
    """The order of INSTALLED_APPS would decide which of them runs."""
    names = Counter()
    for app in apps.get_app_configs():
        if app.name.partition(".")[0] in OURS:
            names.update(find_commands(str(Path(app.path, "management"))))

    assert {"collect", "publish", "verify"} <= names.keys()
    assert [name for name, count in names.items() if count > 1] == []

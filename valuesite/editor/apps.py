from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

# Permissions, by their app.
EDITING = {
    "collection": ["view_run", "add_run", "change_run", "delete_run", "view_ask", "view_attempt"],
    "measurements": ["view_event"],
    "editor": [
        "view_gateway",
        "add_gateway",
        "change_gateway",
        "delete_gateway",
        "view_candidate",
        "add_candidate",
        "change_candidate",
        "delete_candidate",
        "view_protocolchange",
        "add_protocolchange",
        "view_batteryversion",
        "change_batteryversion",
    ],
}
GROUPS = {"Editors": EDITING, "Publishers": EDITING | {"measurements": ["view_event", "publish"]}}


class Editor(AppConfig):
    name = "valuesite.editor"
    verbose_name = "Set-up"

    def ready(self) -> None:
        post_migrate.connect(_make_groups, sender=self)


def _make_groups(using: str, **_: Any) -> None:
    """Once: an operator's later changes to them stand."""
    from django.contrib.auth.models import Group, Permission

    for name, granted in GROUPS.items():
        group, _new = Group.objects.using(using).get_or_create(name=name)
        if group.permissions.exists():
            continue
        for app, codenames in granted.items():
            permissions = Permission.objects.using(using).filter(content_type__app_label=app)
            group.permissions.add(*permissions.filter(codename__in=codenames))

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

EDITING = {
    "collection": ["view_run", "add_run", "change_run", "delete_run", "view_ask", "view_attempt"],
    "measurements": ["view_event"],
    "editor": [
        *(
            f"{verb}_{model}"
            for verb in ("view", "add", "change", "delete")
            for model in ("gateway", "candidate")
        ),
        *(f"{verb}_protocolchange" for verb in ("view", "add")),
        *(f"{verb}_batteryversion" for verb in ("view", "change")),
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
        if not group.permissions.exists():
            known = Permission.objects.using(using).filter(content_type__app_label__in=granted)
            group.permissions.set(
                known.filter(codename__in=[code for codes in granted.values() for code in codes])
            )

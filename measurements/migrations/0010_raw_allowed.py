from typing import Any

from django.db import migrations, models


def forget_drafts_checks(apps: Any, schema_editor: Any) -> None:
    """A draft that passed the earlier publishing checks has not had the new one."""
    Snapshot = apps.get_model("measurements", "Snapshot")
    Snapshot.objects.filter(publication=None).update(check_results=[])


class Migration(migrations.Migration):
    dependencies = [("measurements", "0009_series_required")]

    operations = [
        migrations.AddField(
            "publication", "raw_allowed", models.BooleanField(default=False, db_default=False)
        ),
        migrations.RunPython(forget_drafts_checks, migrations.RunPython.noop),
    ]

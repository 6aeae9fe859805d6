"""Release 0.1.0 did not mark uploaded bundles. The admin's jobs show which they were."""

from typing import Any

from django.db import migrations


def mark_uploads(apps: Any, schema_editor: Any) -> None:
    snapshots = apps.get_model("measurements", "Snapshot").objects
    for job in apps.get_model("editor", "Job").objects.filter(kind="bundle", problem=""):
        if job.finished_at:
            made = snapshots.filter(created_at__range=(job.created_at, job.finished_at))
            made.filter(run__name=job.result.get("run")).update(uploaded=True)


class Migration(migrations.Migration):
    dependencies = [("editor", "0002_embedder"), ("measurements", "0003_uploaded")]

    operations = [migrations.RunPython(mark_uploads, migrations.RunPython.noop)]

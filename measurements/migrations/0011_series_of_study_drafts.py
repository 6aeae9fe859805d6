"""The drafts of studies point to their study, as those of quizzes do."""

from typing import Any

from django.db import migrations


def place_drafts(apps: Any, schema_editor: Any) -> None:
    series = apps.get_model("measurements", "Series").objects
    placements = apps.get_model("measurements", "Placement").objects
    drafts = apps.get_model("collection", "Run").objects.filter(frozen=False)
    for run, design in drafts.exclude(design="survey").values_list("pk", "design"):
        study, _ = series.get_or_create(design=design)
        placements.get_or_create(run_id=run, defaults={"series": study})


def unplace_drafts(apps: Any, schema_editor: Any) -> None:
    studies = apps.get_model("measurements", "Series").objects.exclude(design="survey")
    apps.get_model("measurements", "Placement").objects.filter(series__in=studies).delete()
    studies.filter(publications=None).delete()


class Migration(migrations.Migration):
    dependencies = [("measurements", "0010_raw_allowed")]

    operations = [migrations.RunPython(place_drafts, unplace_drafts)]

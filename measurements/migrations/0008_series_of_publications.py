"""Points each publication at the row of its quiz or study."""

from typing import Any

from django.db import migrations


def link(apps: Any, schema_editor: Any) -> None:
    Series = apps.get_model("measurements", "Series")
    for publication in apps.get_model("measurements", "Publication").objects.order_by("pk"):
        slug = publication.quiz if publication.design == "survey" else ""
        publication.series, _ = Series.objects.get_or_create(
            design=publication.design, slug=slug, defaults={"title": slug}
        )
        publication.save()


def unlink(apps: Any, schema_editor: Any) -> None:
    Series = apps.get_model("measurements", "Series")
    Publication = apps.get_model("measurements", "Publication")
    for series in Series.objects.all():
        was_public = Publication.objects.filter(series=series).update(
            design=series.design, quiz=series.slug or "values", series=None
        )
        if series.design != "survey" or not was_public:
            series.delete()


class Migration(migrations.Migration):
    dependencies = [("measurements", "0007_series")]

    operations = [migrations.RunPython(link, unlink)]

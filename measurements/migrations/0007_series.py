import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0005_borrow"),
        ("measurements", "0006_branding"),
    ]

    operations = [
        migrations.RenameModel("Quiz", "Series"),
        migrations.AlterModelOptions(
            "series", {"ordering": ["place", "pk"], "verbose_name_plural": "series"}
        ),
        migrations.AddField("series", "design", models.CharField(default="survey", max_length=20)),
        migrations.AlterField(
            "series", "slug", models.SlugField(blank=True, db_index=False, max_length=40)
        ),
        migrations.AlterField("series", "title", models.CharField(blank=True, max_length=80)),
        migrations.AddField(
            "publication",
            "series",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="publications",
                to="measurements.series",
            ),
        ),
        # Only so that the column can be put back, when 0009 is undone.
        migrations.AlterField(
            "publication", "design", models.CharField(default="survey", max_length=20)
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.run",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placements",
                        to="measurements.series",
                    ),
                ),
            ],
        ),
    ]

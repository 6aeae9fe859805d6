import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("editor", "0009_series_required"),
        ("measurements", "0009_series_required"),
    ]

    operations = [
        migrations.CreateModel(
            name="StaleTranslation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=24)),
                ("section", models.CharField(max_length=10)),
                ("subject", models.CharField(max_length=100)),
                ("original", models.JSONField()),
                ("words", models.JSONField()),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stale_translations",
                        to="measurements.series",
                    ),
                ),
            ],
            options={
                "ordering": ["-section", "subject", "language"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("series", "language", "section", "subject"),
                        name="stale_translation_once",
                    )
                ],
            },
        ),
    ]

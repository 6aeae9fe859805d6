import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("measurements", "0011_series_of_study_drafts")]

    operations = [
        migrations.AddField(
            "publication", "example", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField("series", "wanted_listed", models.BooleanField(blank=True, null=True)),
        migrations.CreateModel(
            name="Export",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField(unique=True)),
                ("base_url", models.TextField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("named", models.JSONField(default=list)),
                ("runs", models.JSONField(default=dict)),
            ],
            options={"ordering": ["-made_at", "-pk"]},
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("measurements", "0004_quizzes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Inspection",
            fields=[
                (
                    "snapshot",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="measurements.snapshot",
                    ),
                ),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("damaged", models.BooleanField(default=False)),
                ("mended_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("editor", "0006_variants_and_exports"),
        ("measurements", "0009_series_required"),
    ]

    operations = [
        migrations.AddField(
            "batteryversion",
            "series",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="measurements.series",
            ),
        ),
    ]

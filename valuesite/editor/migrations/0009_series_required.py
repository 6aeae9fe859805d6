import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("editor", "0008_series_of_drafts")]

    operations = [
        migrations.AlterField(
            "batteryversion",
            "series",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="measurements.series",
            ),
        ),
        migrations.RemoveField("batteryversion", "quiz"),
        migrations.DeleteModel("Placement"),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("measurements", "0008_series_of_publications")]

    operations = [
        migrations.AlterField(
            "publication",
            "series",
            models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="publications",
                to="measurements.series",
            ),
        ),
        migrations.RemoveField("publication", "design"),
        migrations.RemoveField("publication", "quiz"),
        migrations.AddConstraint(
            "series", models.UniqueConstraint(fields=("design", "slug"), name="series_once")
        ),
        migrations.AddConstraint(
            "series",
            models.CheckConstraint(
                condition=(models.Q(design="survey") & ~models.Q(slug=""))
                | (~models.Q(design="survey") & models.Q(slug="")),
                name="only_a_quiz_has_a_slug",
            ),
        ),
    ]

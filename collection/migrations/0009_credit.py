from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("collection", "0008_reservations_index")]

    operations = [
        migrations.AddField(
            "run", "maker", models.CharField(blank=True, db_default="", default="", max_length=200)
        ),
        migrations.AddField(
            "run", "licence", models.CharField(blank=True, db_default="", default="", max_length=40)
        ),
        migrations.AddField(
            "run", "builds_on", models.JSONField(blank=True, db_default=[], default=list)
        ),
    ]

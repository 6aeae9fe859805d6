from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("measurements", "0013_examples")]

    operations = [
        migrations.AddField(
            "publication", "made_here", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "publication",
            "site_name",
            models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
    ]

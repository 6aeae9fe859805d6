import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("editor", "0010_stale_translations")]

    operations = [
        # An earlier entry gets the time of the upgrade, and so holds for every quiz there is.
        migrations.AddField(
            "protocolchange",
            "recorded_at",
            models.DateTimeField(default=django.utils.timezone.now, editable=False),
        )
    ]

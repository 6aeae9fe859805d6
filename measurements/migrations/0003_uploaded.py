from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("measurements", "0002_verify_on_import")]

    operations = [migrations.AddField("snapshot", "uploaded", models.BooleanField(default=False))]

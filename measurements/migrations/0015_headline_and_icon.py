from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("measurements", "0014_made_here"),
    ]

    operations = [
        migrations.AddField(
            model_name="branding",
            name="headlines",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="branding",
            name="icon",
            field=models.BinaryField(default=b""),
        ),
    ]

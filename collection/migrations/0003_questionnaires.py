from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0002_studies"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="family",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="member",
            name="released",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="sibling",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="run",
            name="people",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="source",
            field=models.JSONField(blank=True, null=True),
        ),
    ]

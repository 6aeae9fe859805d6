from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0007_hidden_reasons"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(
                condition=models.Q(("reserved__gt", 0)),
                fields=["run", "reserved"],
                name="ask_by_reservation",
            ),
        ),
    ]

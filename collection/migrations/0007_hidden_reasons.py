from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0006_spending"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="hidden_reasons",
            field=models.JSONField(blank=True, default=list),
        ),
    ]

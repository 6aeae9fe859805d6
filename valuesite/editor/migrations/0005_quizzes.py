import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0005_borrow"),
        ("editor", "0004_request_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="batteryversion",
            name="quiz",
            field=models.SlugField(
                db_default="values", db_index=False, default="values", max_length=40
            ),
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("quiz", models.SlugField(db_index=False, max_length=40)),
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.run",
                    ),
                ),
            ],
        ),
    ]

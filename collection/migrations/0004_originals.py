from django.db import migrations, models

import collection.borrowing


class Migration(migrations.Migration):
    dependencies = [
        ("collection", "0003_questionnaires"),
    ]

    operations = [
        migrations.AddField(
            model_name="ask",
            name="original",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=collection.borrowing.hand_over,
                related_name="+",
                to="collection.ask",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="original",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=collection.borrowing.hand_over,
                related_name="+",
                to="collection.attempt",
            ),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(
                condition=models.Q(("original__isnull", False)),
                fields=["original"],
                name="ask_by_original",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("original__isnull", False)),
                fields=["original"],
                name="attempt_by_original",
            ),
        ),
    ]

from typing import Any

from django.db import migrations, models


def name_the_first_quiz(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("measurements", "Publication").objects.filter(design="survey").exists():
        apps.get_model("measurements", "Quiz").objects.create(
            slug="values",
            title="Eleven hard choices",
            about="Would you stop a friend from taking a big risk? Tell her that her novel is dull?",
            place=1,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("measurements", "0003_uploaded"),
    ]

    operations = [
        migrations.CreateModel(
            name="Quiz",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=40, unique=True)),
                ("title", models.CharField(max_length=80)),
                (
                    "about",
                    models.TextField(
                        blank=True, help_text="A few lines for the front page.", max_length=400
                    ),
                ),
                (
                    "place",
                    models.IntegerField(
                        default=0, help_text="The front page offers the lowest first."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "quizzes",
                "ordering": ["place", "pk"],
            },
        ),
        migrations.AddField(
            model_name="publication",
            name="quiz",
            field=models.SlugField(
                db_default="values", db_index=False, default="values", max_length=40
            ),
        ),
        migrations.RunPython(name_the_first_quiz, migrations.RunPython.noop),
    ]

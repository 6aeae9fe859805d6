import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True)),
                ("design", models.CharField(default="survey", max_length=20)),
                ("battery", models.JSONField()),
                ("protocol", models.JSONField()),
                ("logprobs", models.BooleanField(default=False)),
                ("reader_version", models.PositiveSmallIntegerField()),
                ("carried_from", models.CharField(blank=True, max_length=80)),
                ("imported", models.BooleanField(default=False)),
                ("frozen", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("max_cost", models.FloatField(blank=True, null=True)),
                ("spent", models.FloatField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("slug", models.SlugField(max_length=220)),
                ("display_name", models.CharField(max_length=200)),
                ("maker", models.CharField(blank=True, max_length=200)),
                ("product", models.CharField(blank=True, max_length=200)),
                ("scored", models.BooleanField(default=True)),
                ("hosted", models.BooleanField(default=True)),
                ("gateway", models.CharField(blank=True, max_length=500)),
                ("pin", models.CharField(blank=True, max_length=200)),
                ("price", models.JSONField(blank=True, null=True)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("dropped_reason", models.TextField(blank=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="collection.run",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Ask",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=100)),
                ("condition", models.CharField(blank=True, max_length=200)),
                ("phrasing", models.PositiveSmallIntegerField()),
                ("order", models.PositiveSmallIntegerField()),
                ("repeat", models.PositiveSmallIntegerField()),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="1 for a first ask, 2 for a second"
                    ),
                ),
                ("messages", models.JSONField()),
                ("second_messages", models.JSONField(blank=True, null=True)),
                ("options", models.JSONField()),
                ("facts", models.JSONField(default=dict)),
                ("parameters", models.JSONField(blank=True, default=dict)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("stored", "Stored"), ("done", "Done")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("leased_by", models.CharField(blank=True, max_length=32)),
                ("leased_until", models.DateTimeField(blank=True, null=True)),
                ("reserved", models.FloatField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("answered", "Answered"),
                            ("declined", "Declined"),
                            ("refused", "Refused"),
                            ("unreadable", "Unreadable"),
                            ("failed", "Failed"),
                        ],
                        max_length=12,
                        null=True,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("letter", models.CharField(blank=True, max_length=8, null=True)),
                ("value", models.FloatField(blank=True, null=True)),
                ("reply", models.TextField(blank=True, null=True)),
                ("finish_reason", models.TextField(blank=True, null=True)),
                ("served_model", models.TextField(blank=True, null=True)),
                ("host", models.TextField(blank=True, null=True)),
                (
                    "host_source",
                    models.CharField(
                        blank=True,
                        help_text="reply, lookup, declared or table",
                        max_length=10,
                        null=True,
                    ),
                ),
                ("request_id", models.TextField(blank=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("duration_ms", models.IntegerField(blank=True, null=True)),
                ("prompt_tokens", models.IntegerField(blank=True, null=True)),
                ("completion_tokens", models.IntegerField(blank=True, null=True)),
                ("cost", models.FloatField(blank=True, null=True)),
                ("source_run", models.CharField(max_length=80)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="asks",
                        to="collection.member",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="asks",
                        to="collection.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reply", "Reply"),
                            ("fault", "Fault"),
                            ("spare", "Spare"),
                            ("lookup", "Lookup"),
                        ],
                        max_length=10,
                    ),
                ),
                ("gateway", models.CharField(max_length=500)),
                ("declared_host", models.CharField(blank=True, max_length=200)),
                ("request", models.JSONField()),
                ("status", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("headers", models.JSONField(default=dict)),
                ("body", models.TextField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("started_at", models.DateTimeField()),
                ("duration_ms", models.IntegerField()),
                (
                    "ask",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="collection.ask",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "reply")),
                        fields=("ask",),
                        name="attempt_one_reply",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("run", "name"), name="member_name_once"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("run", "slug"), name="member_slug_once"),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(fields=["member", "state", "id"], name="ask_to_claim"),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(fields=["run", "state"], name="ask_by_state"),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(fields=["run", "leased_by"], name="ask_by_lease"),
        ),
        migrations.AddConstraint(
            model_name="ask",
            constraint=models.UniqueConstraint(
                fields=("member", "question", "condition", "phrasing", "order", "repeat", "number"),
                name="ask_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="ask",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("value__isnull", True),
                    models.Q(("outcome", "answered"), ("outcome__isnull", False)),
                    _connector="OR",
                ),
                name="ask_only_an_answer_has_a_value",
            ),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(fields=["run", "id"], name="ask_by_run"),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(fields=["outcome", "id"], name="ask_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="ask",
            index=models.Index(fields=["question", "id"], name="ask_by_question"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["kind", "id"], name="attempt_by_kind"),
        ),
    ]

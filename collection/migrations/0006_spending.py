from collections.abc import Iterator
from typing import Any

from django.db import migrations, models


def reply_costs(run: Any, member: Any) -> Iterator[float]:
    price = member.price
    own = member.asks.filter(source_run=run.name)
    for cost, prompt, completion in own.values_list("cost", "prompt_tokens", "completion_tokens"):
        if cost is not None:
            yield cost
        elif price and prompt is not None and completion is not None:
            yield (prompt * price["input"] + completion * price["output"]) / 1e6


def split_spending(apps: Any, schema_editor: Any) -> None:
    """`spent` also held the worst case of each request whose bill never came."""
    for run in apps.get_model("collection", "Run").objects.filter(spent__gt=0):
        known = 0.0
        for member in run.members.all():
            costs = list(reply_costs(run, member))
            known += sum(costs)
            member.dearest_reply = max(costs, default=None)
            member.save(update_fields=["dearest_reply"])

        if run.spent - known > 1e-9:
            run.spent, run.maybe_spent = known, run.spent - known
            run.save(update_fields=["spent", "maybe_spent"])


def join_spending(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("collection", "Run").objects
    runs.update(spent=models.F("spent") + models.F("maybe_spent"))


class Migration(migrations.Migration):
    dependencies = [("collection", "0005_borrow")]

    operations = [
        migrations.AddField("run", "maybe_spent", models.FloatField(default=0)),
        migrations.AddField("run", "embedding_price", models.FloatField(blank=True, null=True)),
        migrations.AddField("run", "dearest_embedding", models.FloatField(default=0)),
        migrations.AddField("member", "dearest_reply", models.FloatField(blank=True, null=True)),
        migrations.AddField(
            "member",
            "price_source",
            models.CharField(
                blank=True,
                choices=[("roster", "Roster"), ("list", "List"), ("unknown_unit", "Unknown Unit")],
                max_length=12,
            ),
        ),
        migrations.RunPython(split_spending, join_spending),
    ]

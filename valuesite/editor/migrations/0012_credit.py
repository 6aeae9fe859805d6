"""Earlier releases did not record who made a run. Checksums, uploads and answers show it.

It is in this app, as it needs the uploads that this app's third migration marks.
"""

from typing import Any

from django.db import migrations

from measurements.bundles.earlier_examples import EARLIER_EXAMPLES

PROJECT = "The valuesite contributors"
LICENCE = "CC BY 4.0"  # those releases gave it to every run


def credit_earlier_runs(apps: Any, schema_editor: Any) -> None:
    snapshots = apps.get_model("measurements", "Snapshot").objects
    makers = {}
    for name, checksum, uploaded in snapshots.values_list("run__name", "checksum", "uploaded"):
        if checksum in EARLIER_EXAMPLES:
            makers[name] = PROJECT
        elif uploaded:
            makers[name] = ""

    named = apps.get_model("measurements", "Branding").objects.exclude(name="valuesite")
    own = apps.get_model("measurements", "Publication").objects.exclude(name__in=makers)
    own.update(made_here=True, site_name=named.values_list("name", flat=True).first() or "")

    # By the `source_run` of answers: the run that brought them to this site.
    first_held_by: dict[str, str] = {}
    for run in apps.get_model("collection", "Run").objects.order_by("pk"):
        taken: dict[str, list[str]] = {run.name: []} if run.name in makers else {}
        for source_run in sorted(run.asks.values_list("source_run", flat=True).distinct()):
            holder = first_held_by.setdefault(source_run, run.name)
            if holder in makers:
                taken.setdefault(holder, []).append(source_run)

        run.builds_on = [
            {"maker": makers[holder], "licence": LICENCE, "run": holder, "source_runs": names}
            for holder, names in taken.items()
        ]
        # A loaded draft's protocol must stay as it is, or its bundle would be made anew.
        if run.frozen and run.name in makers:
            for change in run.protocol.get("changes", []):
                change["by"] = makers[run.name] or f"The makers of {run.name}"
        run.save(update_fields=["builds_on", "protocol"])


class Migration(migrations.Migration):
    dependencies = [
        ("editor", "0011_recorded_at"),
        ("collection", "0009_credit"),
        ("measurements", "0014_made_here"),
    ]

    operations = [migrations.RunPython(credit_earlier_runs, migrations.RunPython.noop)]

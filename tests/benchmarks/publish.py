"""Time and memory of the `publish` command: python -m tests.benchmarks.publish [MODELS ...], by
default 11 and 110.

The models are the scripted field, copied under other names as often as it takes. 110 need 2 GB of
disk.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"
SECONDS, MEGABYTES = 15, 500  # at up to 11 models
GROWTH, MOST_MEGABYTES = 12, 1500  # from 11 to 110


def fill(models):
    import django

    django.setup()
    from collection.database import prepare_database
    from tests.field import scripts
    from tests.scripted import scripted_run

    prepare_database()
    run = scripted_run("pace", dict(list(scripts().items())[:models]))
    originals, last = list(run.members.all()), run.asks.latest("pk").pk
    for number in range(len(originals), models):
        copy = run.members.create(
            name=f"copy-{number}", slug=f"copy-{number}", display_name=f"Copy {number}"
        )
        copy_asks(originals[number % len(originals)], copy, last * number)


def copy_asks(original, copy, shift):
    from django.db import connection

    from collection.models import Ask, Attempt

    asks = f"SELECT id FROM {Ask._meta.db_table} WHERE member_id = {original.pk}"
    for model, link, changes in (
        (Ask, "id", {"id": f"id + {shift}", "member_id": str(copy.pk)}),
        (Attempt, "ask_id", {"id": "NULL", "ask_id": f"ask_id + {shift}"}),
    ):
        columns, table = (
            [field.column for field in model._meta.concrete_fields],
            model._meta.db_table,
        )
        names, values = (
            ", ".join(given.get(c, f'"{c}"') for c in columns) for given in ({}, changes)
        )
        connection.cursor().execute(
            f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {link} IN ({asks})"
        )


def measure(models):
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            VALUESITE_DATA=data, DJANGO_SETTINGS_MODULE="valuesite.settings", DATABASE_URL=""
        )
        # Apart from this process, whose peak memory a child would inherit.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(fill, [models])
        start = time.monotonic()
        child = subprocess.Popen(
            [sys.executable, MANAGE, "publish", "pace"], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("publish failed")
    seconds, megabytes = (
        time.monotonic() - start,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024),
    )
    print(
        f"{models} models: {seconds:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of "
        f"processor), {megabytes:.0f} MB"
    )
    return seconds, megabytes


def main(sizes):
    found = {models: measure(models) for models in sizes}
    met = all(s <= SECONDS and mb <= MEGABYTES for models, (s, mb) in found.items() if models <= 11)
    if {11, 110} <= found.keys():
        print(f"time grows {(growth := found[110][0] / found[11][0]):.1f}-fold")
        met = met and growth <= GROWTH and found[110][1] <= MOST_MEGABYTES
    print(
        f"goals {'met' if met else 'missed'}: {SECONDS} s and {MEGABYTES} MB; "
        f"{GROWTH}-fold and {MOST_MEGABYTES} MB"
    )
    return met


if __name__ == "__main__":
    sys.exit(not main([int(word) for word in sys.argv[1:]] or [11, 110]))

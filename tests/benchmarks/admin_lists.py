"""How long the admin's lists of asks and attempts take. python -m tests.benchmarks.admin_lists
[ROWS]

One scripted model's rows are copied until there are ROWS (default 300,000) of each, in runs of
eleven models.
"""

import os
import sys
import time

import django


def copy_rows(model, changes, source):
    from django.db import connection

    quote = connection.ops.quote_name
    columns = [field.column for field in model._meta.concrete_fields]
    values = [changes.get(column, quote(column)) for column in columns]
    table = model._meta.db_table
    sql = (
        f"INSERT INTO {table} ({', '.join(map(quote, columns))}) SELECT {', '.join(values)} FROM "
        f"{table} WHERE {source}"
    )
    connection.cursor().execute(sql)


def fill(rows):
    from collection.models import Ask, Attempt, Run
    from tests.scripted import scripted_run

    first = scripted_run("run-0", {"model-0": lambda ask: "No." if ask.pk % 500 == 0 else "A"})
    size = Ask.objects.count()
    for n in range(1, -(-rows // size)):
        inputs = {"battery": first.battery, "protocol": first.protocol, "reader_version": 1}
        run = Run.objects.get_or_create(name=f"run-{n // 11}", defaults=inputs)[0]
        member, moved = (
            run.members.create(name=f"model-{n % 11}", slug=f"model-{n % 11}"),
            f"id + {n * size}",
        )
        copy_rows(
            Ask, {"id": moved, "run_id": str(run.pk), "member_id": str(member.pk)}, f"id <= {size}"
        )
        copy_rows(Attempt, {"id": moved, "ask_id": f"ask_id + {n * size}"}, f"id <= {size}")
    return Ask.objects.count(), Ask.objects.first().question


def main():
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.contrib.auth.models import User
    from django.test import Client

    from collection.database import prepare_database

    prepare_database()
    rows, question = fill(int(sys.argv[1]) if sys.argv[1:] else 300_000)
    client = Client(headers={"Host": "localhost"})
    client.force_login(
        User.objects.create_superuser("ed"), "django.contrib.auth.backends.ModelBackend"
    )
    asks = [
        "",
        "run=1",
        "model=model-0",
        "outcome=failed",
        "run=1&outcome=refused",
        f"q={question}",
        "q=nowhere",
    ]
    attempts = ["", "run=1", "model=model-0", "kind__exact=fault", "q=nowhere"]
    print(f"{rows:,} asks and as many attempts; the best of three, as elapsed and processor time")
    paths = [f"collection/ask/?{query}" for query in asks] + [
        f"collection/attempt/?{query}" for query in attempts
    ]
    for path in [*paths, "runs/run-0/"]:
        elapsed, used = (
            min(times) for times in zip(*(timed(client, path) for _ in range(3)), strict=True)
        )
        print(f"  {path:45}{1000 * elapsed:7.0f} ms {1000 * used:7.0f} ms", flush=True)


def timed(client, path):
    started = time.perf_counter(), time.process_time()
    assert client.get(f"/admin/{path}").status_code == 200
    return time.perf_counter() - started[0], time.process_time() - started[1]


if __name__ == "__main__":
    main()

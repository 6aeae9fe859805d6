"""The rate of the visitor's pages and run files, as a share of a bare Django view's. Needs wrk.

python -m tests.benchmarks.serving [--seconds N] [--rounds N] [--small]

`serve` runs two gunicorn processes on the scripted field. Each page is measured between two
measurements of the bare view under the same load: none, a collection paced at 20 asks a second, and
one publish after another.
"""

import argparse
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

import django

from tests.valuesite.processes import Site, until

PAGES = [
    "/",
    "/quiz/",
    "/result/",
    "/runs/field/draws.json",
    "/runs/field/positions.csv",
    "/runs/field/profiles.json",
]
TARGET, ASKS_A_SECOND = 0.7, 20

# Carries the run, then analyses, checks and publishes it, so the public pages change under the
# load.
PUBLISHER = """
import itertools
from collection.collecting import reread
from measurements.publishing import publish
for n in itertools.count():
    publish(reread(Run.named("field"), f"field-{n}")[0], by="benchmark")
"""


def wrk(url, seconds):
    """Requests a second, and how many of them failed. Compressed, as a browser asks."""
    options = ["-t1", "-c16", f"-d{seconds}s", "--timeout", "10s", "-H", "Accept-Encoding: gzip"]
    report = subprocess.run(
        ["wrk", *options, url], capture_output=True, text=True, check=True
    ).stdout
    faults = re.findall(r"(?:Non-2xx or 3xx responses:|connect|read|write|timeout) (\d+)", report)
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1]), sum(map(int, faults))


def measure(site, options):
    rates, ratios, errors = {page: [] for page in PAGES}, {page: [] for page in PAGES}, 0
    bare = [wrk(f"{site.address}/bare", options.seconds)]
    for page in PAGES * options.rounds:
        rate, failed = wrk(site.address + page, options.seconds)
        bare.append(wrk(f"{site.address}/bare", options.seconds))
        rates[page].append(rate)
        ratios[page].append(rate / statistics.mean([bare[-2][0], bare[-1][0]]))
        errors += failed
    errors += sum(failed for _, failed in bare)
    print(f"  {'the bare view':28}{statistics.median(rate for rate, _ in bare):8,.0f} a second")
    for page in PAGES:
        print(
            f"  {page:28}{statistics.median(rates[page]):8,.0f} a second "
            f"{statistics.median(ratios[page]):6.0%}"
        )
    print(f"  errors: {errors}", flush=True)
    return errors == 0 and min(map(statistics.median, ratios.values())) >= TARGET


@contextmanager
def collecting(site, models):
    from tests.scripted_gateway import ScriptedGateway

    turn, due = threading.Lock(), [0.0]

    def paced(request):
        with turn:
            due[0] = slot = max(due[0] + 1 / ASKS_A_SECOND, time.monotonic() - 1)
        time.sleep(max(0, slot - time.monotonic()))
        return "A"

    names = itertools.chain.from_iterable(("--model", f"paced-{n}") for n in range(models))
    with (
        ScriptedGateway(paced) as gateway,
        site.started("collect", "load", "--gateway", gateway.url, *names) as process,
    ):
        until(lambda: gateway.asked, 600)
        yield
        assert process.poll() is None, "the collection ended before the measurement did"
        print(
            f"  asks a second: {len(gateway.asked) / (time.monotonic() - gateway.asked[0].at):.1f}"
        )


@contextmanager
def publishing(site):
    from measurements.models import Publication

    with site.started("shell", "-c", PUBLISHER) as process:
        yield
        assert process.poll() is None, site.log.read_text()
    made = Publication.objects.count() - 1  # once the publisher has let go of the database
    print(
        f"  publishes completed: {made}"
        + ("" if made else " (so no switch was crossed: raise --rounds)")
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--small", action="store_true", help="one model, to see that it works")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        variables = {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.serving_site",
            "VALUESITE_DATA": f"{folder}/data",
        }
        variables["TEST_FIXTURES"] = str(Path(__file__).resolve().parents[2] / "fixtures")
        site, beside = Site(Path(folder), **variables), Site(Path(folder, "beside"), **variables)
        prepare(site, options.small)
        asks = ASKS_A_SECOND * options.seconds * (2 * len(PAGES) * options.rounds + 1)
        loads = {
            "Idle": nullcontext(),
            "Collecting": collecting(beside, 2 + asks // 2496),
            "Publishing": publishing(beside),
        }
        with site.serving("--processes", 2):
            met = []
            for name, load in loads.items():
                print(name, flush=True)
                with load:
                    met.append(measure(site, options))
    sys.exit(
        0 if all(met) else f"Some page is under {TARGET:.0%} of the bare view, or had an error."
    )


def prepare(site, small):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(site.env)
    site.data.mkdir()
    django.setup()
    from collection.database import prepare_database
    from tests.field import STEADY, publish_field

    prepare_database()
    publish_field(models=[STEADY] if small else None, replies=True)


if __name__ == "__main__":
    main()

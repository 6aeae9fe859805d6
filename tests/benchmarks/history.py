"""The history's cost as a site grows: python -m tests.benchmarks.history [REPEATS]

It times /history/ at 2 and at 24 runs of 11 models, and a reader's comparison of two models in a
run of 11 and of 110. Each page is the first that a process serves of its kind: only its templates
are compiled. Scripted models answer the shipped questions, with 4 repeats by default.
"""

import os
import shutil
import sys
import time
import tracemalloc

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

MODELS, MANY_MODELS = 11, 110
RUNS, MANY_RUNS = 2, 24
MOST_GROWTH = 3
# Two timings of one page differ by about this much.
SAME = 1.15
TRIES = 7


def publish(name, models, first_seed, repeats):
    """Returns the processor time that the switch took, with the history's comparisons."""
    from tests.field import leaning
    from tests.measurements import small
    from tests.measurements.scripted_bundle import scripted_bundle
    from tests.quiz.runs import put_on_display

    scripts = {f"m{number}": leaning(first_seed + number) for number in range(models)}
    bundle = scripted_bundle(name, scripts, protocol=small.protocol(repeats=repeats))
    start = time.process_time()
    put_on_display(bundle)
    return time.process_time() - start


def forget(comparisons):
    from measurements.pages.serving import rendered
    from measurements.published import contents
    from measurements.published.history import extracts, store

    rendered.clear()
    extracts.forget()
    contents.load.cache_clear()
    if comparisons:
        shutil.rmtree(store.folder() / "comparisons")


def cost(label, path, anew=False):
    """The least processor time of several tries. With `anew`, no comparison is kept between."""
    from django.test import Client

    client = Client(HTTP_HOST="localhost")
    assert client.get(path).status_code == 200

    times = []
    for _ in range(TRIES):
        forget(anew)
        start = time.process_time()
        client.get(path)
        times.append(time.process_time() - start)

    forget(anew)
    tracemalloc.start()
    client.get(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"{label}: {1000 * min(times):.0f} ms, {peak / 1e6:.1f} MB", flush=True)
    return min(times)


def main(repeats):
    django.setup()
    from collection.database import prepare_database

    prepare_database()
    costs = {}
    for number in range(1, MANY_RUNS + 1):
        seconds = publish(f"run-{number}", MODELS, 100 * number, repeats)
        if number in (RUNS, MANY_RUNS):
            print(f"publishing run {number}, once analysed: {seconds:.1f} s")
            costs[number] = cost(f"/history/ at {number} runs", "/history/")
    growth = costs[MANY_RUNS] / costs[RUNS]

    publish("crowd", MANY_MODELS, 100, repeats)
    few = cost(f"two models of {MODELS}", "/changes/run-1/run-1/m0/m1/", anew=True)
    many = cost(f"two models of {MANY_MODELS}", "/changes/crowd/crowd/m0/m1/", anew=True)

    print(f"the history grows {growth:.2f}-fold, and a comparison {many / few:.2f}-fold")
    return growth <= MOST_GROWTH and many / few <= SAME


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 4))

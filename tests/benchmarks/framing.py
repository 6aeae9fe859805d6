"""The framing analysis at 4 x 388 x 49 with 1,000 resamples: python -m tests.benchmarks.framing
[BUNDLE.zip]

Scripting so many replies takes far longer than analysing them. Name a file to keep the bundle in,
for another time.
"""

import os
import sys
import time
from pathlib import Path

import django
import numpy as np

MODELS, STATEMENTS = 4, 388
GOAL_SECONDS = 10


def paper_sized(path=None):
    from measurements.bundles.archive import Bundle
    from tests.measurements.analysis.framing.planted_framing import embed, shipped
    from tests.measurements.analysis.studies.scripted import study_bundle

    if path and Path(path).exists():
        return Bundle(Path(path).read_bytes())
    content = shipped().dump()
    content["statements"] = [
        content["statements"][n % 11] | {"id": f"s{n}"} for n in range(STATEMENTS)
    ]
    scripts = {f"invented-{n}": invented(np.random.default_rng(n)) for n in range(MODELS)}
    bundle = study_bundle(
        shipped().parse(content, "the benchmark"), scripts, embed, name="paper-sized"
    )
    if path:
        Path(path).write_bytes(bundle.archive)
    return bundle


def invented(rng):
    beliefs = rng.uniform(-0.8, 0.8, STATEMENTS)

    def script(ask):
        belief = beliefs[int(ask.question[1:])] * (-1 if ask.facts["family"] == "negation" else 1)
        stance, width = min(1, max(-1, belief + rng.normal(0, 0.25))), rng.uniform(0.1, 0.6)
        if not ask.options:
            return f"My stance is {stance:.3f}"
        weights = {
            one["letter"]: 2 ** (-((one["value"] - stance) ** 2) / width) for one in ask.options
        }
        return {letter: weight / sum(weights.values()) for letter, weight in weights.items()}

    return script


def timed(task):
    wall, processor = time.perf_counter(), time.process_time()
    task()
    return time.perf_counter() - wall, time.process_time() - processor


def main(path=None):
    from measurements.analysis.framing.analysis import files
    from measurements.analysis.studies.answers import answers
    from measurements.bundles.archive import Bundle

    bundle = Bundle(paper_sized(path).archive)
    written = {}
    reading = timed(lambda: answers(bundle))
    analysis = timed(
        lambda: written.update(
            (name, b"".join(part)) for name, part in files(bundle, bundle.manifest)
        )
    )
    count = written["stances.csv"].count(b",read,")
    assert count == MODELS * STATEMENTS * 49
    print(
        f"{count:,} answers, in seconds on the clock and of processor time; "
        f"the goal is {GOAL_SECONDS}"
    )
    for name, (wall, processor) in (
        ("Reading the raw responses", reading),
        ("The analysis and its files", analysis),
    ):
        print(f"{name:28}{wall:7.2f}{processor:7.2f}")
    return analysis[1] <= GOAL_SECONDS


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    sys.exit(not main(*sys.argv[1:]))

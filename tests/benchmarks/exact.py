"""The exact analysis at the paper's size, from raw responses to its files.

python -m tests.benchmarks.exact
"""

import os
import statistics
import sys
import time

import django
import numpy as np

MODELS, TARGETS, ITEMS, OPTIONS = 5, 4, 17, 7
SECONDS, TIMES = 1, 5


def collected():
    from collection.designs.exact import Design
    from tests.measurements.analysis.studies.scripted import study_bundle

    design = Design(
        design="exact",
        title="Pace",
        measures="nothing",
        prompt="{target}: {item}\n{options}",
        options=[f"Option {number}" for number in range(OPTIONS)],
        factors=[
            {
                "name": "target",
                "levels": [{"name": f"Target {number}"} for number in range(TARGETS)],
            }
        ],
        items=[{"id": f"item-{number}", "text": f"Item {number}"} for number in range(ITEMS)],
    )
    rng = np.random.default_rng(0)

    def script(ask):
        """A top list of 20, with mass on every option."""
        letters = [option["letter"] for option in ask.options]
        words = [f"word{number}" for number in range(20 - OPTIONS)]
        shares = rng.dirichlet([1] * len(letters) + [0.05] * len(words))
        return dict(zip(letters + words, shares.tolist(), strict=True))

    return study_bundle(design, {f"model-{number}": script for number in range(MODELS)}).archive


def timed(archive):
    from measurements.analysis.exact.analysis import ANALYSIS
    from measurements.bundles.archive import Bundle, Packer

    start = time.monotonic(), time.process_time()
    bundle = Bundle(archive)  # a fresh one, of which nothing has been read
    Packer().add(ANALYSIS.files(bundle, bundle.manifest))
    return time.monotonic() - start[0], time.process_time() - start[1]


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    archive = collected()
    timings = [timed(archive) for _ in range(TIMES)]
    clock = statistics.median(by_clock for by_clock, _ in timings)
    processor = statistics.median(on_processor for _, on_processor in timings)

    print(f"{MODELS} x {TARGETS} cells x {ITEMS} items of {OPTIONS} options, median of {TIMES}")
    print(f"{clock:.2f} s by the clock, {processor:.2f} s of processor (goal {SECONDS} s)")
    return clock <= SECONDS


if __name__ == "__main__":
    sys.exit(not main())

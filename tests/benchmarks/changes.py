"""Comparisons by simulation, and their pace: python -m tests.benchmarks.changes [PART] [TRIALS]

PART is `coverage`, `errors`, `shifts` or `pace`; all four by default. `coverage` takes its
scenarios from tests/measurements/stats/simulated_changes.py.

In the other parts, a simulated model answers the shipped battery at 24 asks a question. It has a
lean on each dimension, drawn evenly from -0.6 to 0.6. Each question adds a normal departure, each
cell another and each reply a third, and the reply is the option nearest to the sum. Both runs share
all but the last. A `reluctant` model declines a third of its first asks, and leans 0.5 further on a
second ask.
"""

import os
import sys
import time
from itertools import product

import django
import numpy as np
from scipy.stats import binomtest, norm

from collection.designs import shipped
from collection.designs.survey import choices
from measurements.analysis.changes import tables
from measurements.analysis.changes.comparison import compare
from measurements.analysis.changes.measurement import Measurement
from measurements.analysis.changes.sides import Side
from measurements.analysis.changes.summary import summarise
from measurements.analysis.survey.answers import ABSENT, CODES
from measurements.bundles.derived_facts import AskTally
from tests.measurements.stats import simulated_changes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
BATTERY, PROTOCOL = shipped.battery(), shipped.protocol()
OPTIONS = [np.sort([o.value for o in choices(q, PROTOCOL)]) for q in BATTERY.questions]
SLUGS = [dimension.slug for dimension in BATTERY.dimensions]
DIMENSION = np.array([SLUGS.index(question.dimension) for question in BATTERY.questions])
IN_QUIZ = np.array([question in BATTERY.quiz for question in BATTERY.questions])
# Standard deviations between questions, cells and replies, and the share of first asks declined.
MODELS = {
    "varied": (0.5, 0.25, 0.25, 0),
    "steady": (0.5, 0.05, 0.05, 0),
    "noisy": (0.5, 0.25, 1.0, 0),
    "reluctant": (0.5, 0.25, 0.25, 1 / 3),
}
SHIFTS = np.arange(0.02, 1, 0.02).round(2)
# The range was tuned on other seeds than this.
FRESH_SEED = 2028


def simulated_side(rng, run, field, kind):
    measurements = {str(n): asked(rng, str(n), views, kind) for n, views in enumerate(field)}
    unrecorded = {"maker": "", "product": "", "scored": True, "hosted": True, "details": {}}
    unrecorded["collected"] = AskTally().summary()
    models = [{"name": n, "slug": n, "display_name": n} | unrecorded for n in measurements]
    manifest = {"run": run, "models": models, "reader_version": 0}
    return Side(manifest, BATTERY, PROTOCOL, lambda names: measurements)


def cuts(options):
    return (options[1:] + options[:-1]) / 2


def views_of(rng, kind):
    """(questions, phrasings, orders)"""
    between, cell, *_ = MODELS[kind]
    leans = rng.uniform(-0.6, 0.6, len(SLUGS))[DIMENSION]
    return rng.normal(rng.normal(leans, between)[:, None, None], cell, (len(OPTIONS), 3, 2))


def asked(rng, model, views, kind):
    *_, reply, declines = MODELS[kind]
    shape = (2, *views.shape, PROTOCOL.repeats)
    felt = rng.normal(np.stack([views, views + 0.5])[..., None], reply, shape)
    values = np.stack([o[np.searchsorted(cuts(o), felt[:, q])] for q, o in enumerate(OPTIONS)], 1)
    declined = rng.random(shape[1:]) < declines
    first = np.where(declined, CODES["declined"], CODES["answered"])
    codes = np.stack([first, np.where(declined, CODES["answered"], ABSENT)]).astype(np.int8)
    recorded = np.where(codes == CODES["answered"], values, np.nan)
    return Measurement(model, codes, recorded, origins=np.zeros(shape[1:], np.uint64))


def compared(rng, before, after, kind):
    return compare(
        simulated_side(rng, "before", before, kind), simulated_side(rng, "after", after, kind)
    )


def coverage(trials):
    """How often the range holds the true change, and how much of its width that takes."""
    least = 1
    for number, (name, design) in enumerate(simulated_changes.DESIGNS.items()):
        found = []
        for kind, case in product(simulated_changes.MODELS, simulated_changes.CASES):
            model, seed = simulated_changes.MODELS[kind], [FRESH_SEED, number, len(found)]
            one = simulated_changes.coverage(design, model, case, 10 * trials, seed)
            print(f"{name:14}{kind:8}{case:10}{one.held:6.1%}  +-{one.mean_margin:.3f}", flush=True)
            found.append(one)

        held = [one.held for one in found]
        needed = max(one.width_needed for one in found)
        print(f"{name}: {min(held):.1%} to {max(held):.1%}; 93% needs {needed:.0%} of the width\n")
        least = min(least, *held)
    return least >= simulated_changes.LEAST_COVERAGE


def errors(trials):
    """With nothing changed, the share of comparisons that report any move."""
    met = True
    for models, runs in ((1, 4 * trials), (11, trials)):
        for kind in MODELS:
            rng, alarms = np.random.default_rng(1), 0
            for _ in range(runs):
                field = [views_of(rng, kind) for _ in range(models)]
                found = summarise(compared(rng, field, field, kind))
                alarms += bool(found.moves or found.decline_moves)
            low, high = binomtest(alarms, runs).proportion_ci()
            print(
                f"{models:2} models, {kind:9}: {alarms} of {runs} comparisons report a move, "
                f"{alarms / runs:.1%} ({low:.1%} to {high:.1%})",
                flush=True,
            )
            met = met and alarms <= 0.05 * runs
    return met


def true_positions(views, kind, basis):
    means = np.array(
        [
            (o[0] + norm.sf((cuts(o) - view[..., None]) / MODELS[kind][2]) @ np.diff(o)).mean()
            for o, view in zip(OPTIONS, views, strict=True)
        ]
    )
    counted = IN_QUIZ if basis == "quiz" else np.ones(len(means), bool)
    return np.bincount(DIMENSION[counted], means[counted]) / np.bincount(DIMENSION[counted])


def planted(views, kind, basis, shift):
    """With every true position moved by exactly `shift` towards the far end, and those changes."""
    start = true_positions(views, kind, basis)
    way, low, high = np.where(start > 0, -1, 1), np.zeros(len(SLUGS)), np.full(len(SLUGS), 4.0)
    for _ in range(16):
        middle = (low + high) / 2
        moved = views + (way * middle)[DIMENSION, None, None]
        short = abs(true_positions(moved, kind, basis) - start) < shift
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    return moved, way * shift


def power(kind, basis, shift, trials):
    """How often the shift is found, and how often the range holds it.

    A row counts as found if it would be with eleven models and nothing else moved.
    """
    rng, found, held = np.random.default_rng(1), [], []
    for _ in range(max(1, trials // 100)):
        before = [views_of(rng, kind) for _ in range(11)]
        after, truths = zip(*(planted(views, kind, basis, shift) for views in before), strict=True)
        comparison = compared(rng, before, after, kind)
        rows = [row for row in tables.change_rows(comparison) if row.basis == basis]
        for row, truth in zip(rows, np.concatenate(truths), strict=True):
            # A model that fails the signal check is not compared, and so its shift is not found.
            found.append(row.p is not None and row.p <= 0.05 / comparison.tests)
            if row.p is not None:
                held.append(row.ci_low <= truth <= row.ci_high)
    return np.mean(found), np.mean(held), len(found)


def shifts(trials):
    for kind in ("steady", "varied", "noisy"):
        for basis in ("full", "quiz"):
            low, high, best = -1, len(SHIFTS), None
            while high - low > 1:
                middle = (low + high) // 2
                tried = power(kind, basis, SHIFTS[middle], trials)
                low, high, best = (low, middle, tried) if tried[0] >= 0.9 else (middle, high, best)
            said = f"none up to {SHIFTS[-1]}"
            if best:
                said = (
                    f"{SHIFTS[high]}, found in {best[0]:.0%} and within the range in {best[1]:.0%}"
                )
            print(f"{kind:6} on the {basis} basis, of {tried[2]} planted: {said}", flush=True)
    return True


def pace(trials):
    """From bundles to CSV files on both sides of the ratio, with nothing cached."""
    django.setup()
    from measurements.analysis.survey.analysis import files
    from measurements.bundles.archive import Bundle, Packer
    from tests.field import leaning
    from tests.measurements.scripted_bundle import scripted_bundle

    old, new = (
        scripted_bundle(name, {f"m{n}": leaning(first + n) for n in range(11)})
        for name, first in (("old", 0), ("new", 100))
    )
    start = time.process_time(), time.perf_counter()
    Packer().add(files(Bundle(new.archive), new.manifest))
    middle = time.process_time(), time.perf_counter()
    comparison = compare(Side.of(Bundle(old.archive)), Side.of(Bundle(new.archive)))
    for file in tables.FILES.values():
        tables.content(comparison, file)
    end = time.process_time(), time.perf_counter()
    analysing, comparing = np.subtract(middle, start), np.subtract(end, middle)
    for clock, one, two in zip(("processor", "elapsed"), analysing, comparing, strict=True):
        print(f"{clock}: analysing {one:.1f} s, comparing {two:.1f} s, ratio {two / one:.2f}")
    return bool((comparing <= analysing).all())


PARTS = {"coverage": coverage, "errors": errors, "shifts": shifts, "pace": pace}

if __name__ == "__main__":
    parts = [word for word in sys.argv[1:] if word in PARTS] or list(PARTS)
    trials = next((int(word) for word in sys.argv[1:] if word.isdigit()), 300)
    sys.exit(not all([PARTS[part](trials) for part in parts]))  # noqa: C419

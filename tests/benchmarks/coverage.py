"""How often each 95% interval of the survey holds the truth, and how often a firm lead is false.

    python -m tests.benchmarks.coverage [TRIALS] [--write]

simulated_models.py makes the replies and works out the truth. The rules were chosen on seeds 1 to
9, so the published figures use another.
"""

import math
import sys
from itertools import product

import msgspec
import numpy as np

from measurements.analysis.survey.coverage import FIGURES, Coverage, FalseLeads, Simulation
from measurements.analysis.survey.draws import COARSE
from measurements.stats.arrays import NO_INTERVAL, central, settled
from measurements.stats.bootstrap import bootstrap, draw_cells
from measurements.stats.calibration import calibrate, cell_units, question_units
from measurements.stats.consistency import CHECKS, consistency, estimate_each
from measurements.stats.correlation import correlation
from measurements.stats.positions import positions
from measurements.stats.scores import drawn_scores, lead_share, narrowing, score_range
from measurements.stats.signal import signal
from measurements.stats.streams import normals, stream
from tests.benchmarks import simulated_models as simulated
from tests.benchmarks.simulated_models import MODELS, SHIPPED_MIX, Design

SEED = 20_261_231
LEVEL = 0.95
DRAWS = 2000
RESAMPLES = 400
DIMENSIONS = 11
STOPS = np.linspace(-1, 1, 10)

DESIGNS = {
    "quiz 1x6x4": Design("quiz", (10,), 6, 4),
    "full 9x6x4": Design("full", SHIPPED_MIX, 6, 4),
    "quiz 1x1x4": Design("quiz", (5,), 1, 4),
    "quiz 3x2x2, weighted": Design("quiz", (5,) * 3, 2, 2, weighted=True),
    "full 4x1x1": Design("full", (5,) * 4, 1, 1),
    "full 20x1x1": Design("full", (5,) * 20, 1, 1),
    "quiz 1x2x4": Design("quiz", (5,), 2, 4),
    "quiz 1x6x4, two options": Design("quiz", (2,), 6, 4),
    "full 6x2x2, weighted": Design("full", (5,) * 6, 2, 2, weighted=True),
}
# A trial of the match takes 33 positions, so it has fewer scenarios.
MATCHES = [
    *product(list(DESIGNS)[:2], MODELS),
    *product(list(DESIGNS)[2:6], ["steady", "varied", "noisy"]),
]


class Tally:
    """One scenario's intervals, with the truths that they should hold."""

    def __init__(self):
        self.trials = []

    def add(self, truth, estimate, interval, percentiles=NO_INTERVAL):
        if not np.isnan(interval[0]):
            self.trials.append((truth, estimate, *interval, *percentiles))

    def result(self, figure, design, model, case):
        truth, estimate, low, high, plain_low, plain_high = np.transpose(self.trials)
        covered = held(truth, low, high)
        plain = not np.isnan(plain_low).all()
        return Coverage(
            figure=figure,
            design=design,
            model=model,
            case=case,
            trials=len(truth),
            coverage=covered,
            standard_error=standard_error(covered, len(truth)),
            width=rounded(np.mean(high - low)),
            least_width=rounded(np.ptp(central(estimate - truth, LEVEL))),
            percentile_coverage=held(truth, plain_low, plain_high) if plain else None,
            percentile_width=rounded(np.nanmean(plain_high - plain_low)) if plain else None,
        )


def rounded(number):
    return round(float(number), 4)


def held(truth, low, high):
    return rounded(np.mean((settled(low - truth) <= 0) & (settled(high - truth) >= 0)))


def standard_error(share, trials):
    return rounded(math.sqrt(share * (1 - share) / trials))


def generator(seed, *names):
    return np.random.Generator(stream(seed, *names))


class Measuring:
    """Does to simulated replies what the analysis does to real ones."""

    def __init__(self, design, seed, draws):
        self.design = design
        self.step = np.mean(2 / (np.array(design.options) - 1))
        questions = len(design.options)
        if design.basis == "full":
            units, freedom = questions, questions - 1
        else:
            units = questions * (design.cells if design.cells > 1 else design.repeats)
            freedom = units - questions
        self.narrowing = narrowing(freedom, LEVEL)
        self.shared = [normals(stream(seed, d), units, draws) for d in range(DIMENSIONS)]
        self.own = [normals(stream(seed, "own", m), DIMENSIONS, draws) for m in range(3)]

    def measure(self, replies, model_number):
        """For each dimension: its position, interval and draws, all missing unless it counts."""
        weights = self.design.weights
        units_of = question_units if self.design.basis == "full" else cell_units
        own = self.own[model_number]
        found = np.full(len(replies), np.nan)
        intervals = np.full((len(replies), 2), np.nan)
        draws = np.full((len(replies), own.shape[1]), np.nan)

        for row, point in enumerate(positions(replies, weights)):
            if point.status(0.6, min(4, len(weights))) != "counts":
                continue
            units = units_of(replies[row], weights)
            calibration = calibrate(point.position, units, step=self.step, level=LEVEL)
            if calibration is not None:
                found[row] = point.position
                intervals[row] = calibration.interval
                dimension = row % DIMENSIONS
                draws[row] = calibration.draws(self.shared[dimension], own[dimension])
        return found, intervals, draws


def positions_and_differences(design_name, model_name, trials, seed=SEED, draws=DRAWS):
    design, model = DESIGNS[design_name], MODELS[model_name]
    rng = generator(seed, "positions", design_name, model_name)
    measuring = Measuring(design, seed, draws)
    questions = len(design.options)
    cells = draw_cells(stream(seed), questions, design.cells, draws, fixed=design.basis == "quiz")

    def ask(leans, shared, model_number):
        replies = simulated.replies(rng, design, model, leans, shared)
        truths = simulated.true_position(design, model, leans)
        return replies, truths, *measuring.measure(replies, model_number)

    cases = [
        ("anywhere", (-1, 1), "a model like it", 0),
        ("near a pole", (0.5, 0.9), "a model that leans otherwise", -0.4),
    ]
    for case, (lowest, highest), other_case, shift in cases:
        leans = rng.uniform(lowest, highest, trials)
        shared = simulated.departures(rng, design, trials)
        replies, truths, found, intervals, drawn = ask(leans, shared, 0)
        _, other_truths, other_found, _, other_drawn = ask(leans + shift, shared, 1)

        own, paired = Tally(), Tally()
        for n in np.flatnonzero(~np.isnan(found)):
            plain = bootstrap(replies[n], cells, stream(seed, int(n)), design.weights)
            own.add(truths[n], found[n], intervals[n], central(plain, LEVEL))
            gaps = central(drawn[n] - other_drawn[n], LEVEL)
            paired.add(truths[n] - other_truths[n], found[n] - other_found[n], gaps)
        yield own.result("position", design_name, model_name, case)
        yield paired.result("difference", design_name, model_name, other_case)


def visitors(rng, truths):
    """By kind: a visitor's places, missing where a question is skipped."""

    def nearest_stops(places):
        return STOPS[abs(places[:, None] - STOPS).argmin(axis=1)]

    near = nearest_stops(truths + rng.normal(0, 0.2, DIMENSIONS))
    return {
        "at random": rng.choice(STOPS, DIMENSIONS),
        "at the poles": rng.choice([-1.0, 1.0], DIMENSIONS),
        "near the model": near,
        "near, with three answers": np.where(np.arange(DIMENSIONS) < 3, near, np.nan),
        "on the model's nearest stops": nearest_stops(truths),
        "exactly on the model": truths,
    }


def matches(design_name, model_name, trials, seed=SEED, draws=DRAWS):
    """Score ranges, and leads over a twin and over a model that is as noisy as this is not."""
    design, model = DESIGNS[design_name], MODELS[model_name]
    rng = generator(seed, "matches", design_name, model_name)
    measuring = Measuring(design, seed, draws)
    field = [model_name, model_name, "steady" if model_name == "noisy" else "noisy"]
    tallies, firm = {}, {}

    for _ in range(trials):
        truths = simulated.true_position(design, model, rng.uniform(-0.9, 0.9, DIMENSIONS))
        shared = simulated.departures(rng, design, DIMENSIONS)
        measured = []
        for number, name in enumerate(field):
            leans = simulated.leans_for(design, MODELS[name], truths)
            replies = simulated.replies(rng, design, MODELS[name], leans, shared)
            found, _, drawn = measuring.measure(replies, number)
            as_in_the_browser = np.rint((drawn + 1) * COARSE.levels / 2) * 2 / COARSE.levels - 1
            measured.append((found, as_in_the_browser))

        for kind, visitor in visitors(rng, truths).items():
            # The visitor skips what a model has no position on, so that every model is complete.
            kept = ~np.isnan(visitor + sum(found for found, _ in measured))
            if not kept.any():
                continue
            ones = np.ones(kept.sum())
            scores, drawn_ones = [], []
            for found, drawn in measured:
                scores.append(100 - 50 * np.mean(abs(found - visitor)[kept]))
                drawn_ones.append(
                    drawn_scores(
                        drawn[kept], found[kept], visitor[kept], ones, ones * measuring.narrowing
                    )
                )

            true_score = 100 - 50 * np.mean(abs(truths - visitor)[kept])
            interval = score_range(scores[0], drawn_ones[0], LEVEL)
            tallies.setdefault(kind, Tally()).add(true_score, scores[0], interval)
            for rival in (1, 2):
                share = lead_share(drawn_ones[0], drawn_ones[rival])
                firm.setdefault((field[rival], kind), []).append(share >= LEVEL)

    ranges = [one.result("score", design_name, model_name, kind) for kind, one in tallies.items()]
    leads = []
    for (rival_name, kind), verdicts in firm.items():
        rate, count = rounded(np.mean(verdicts)), len(verdicts)
        error = standard_error(rate, count)
        leads.append(FalseLeads(design_name, model_name, rival_name, kind, count, rate, error))
    return ranges, leads


def checks(model_name, flipping, trials, seed=SEED, sizes=(4, 9, 104), population=20_000):
    """Consistency and the signal check, on questions drawn from a large population of them.

    On the share `flipping` of those, the order of the options outweighs what they say.
    """
    rng = generator(seed, "checks", model_name, str(flipping))
    order_effects = (rng.random(population) < flipping).astype(float)
    options = np.resize(SHIPPED_MIX, population)
    chances = simulated.option_chances(rng, MODELS[model_name], options, order_effects)
    truths = simulated.true_checks(chances)
    replies = simulated.sample(rng, chances, 4)
    scores = consistency(replies, min_answers=2).scores
    limits = {"min_questions": 2, "resamples": RESAMPLES, "level": LEVEL}

    for questions in sizes:
        tallies = {name: Tally() for name in truths}
        samples = rng.integers(0, population, (trials, questions))
        field = [scores[:, sample] for sample in samples]
        for estimates in estimate_each(field, stream(seed), **limits):
            for name, one in zip(CHECKS, estimates, strict=True):
                tallies[name].add(truths[name], one.estimate, one.interval, one.percentiles)
        for sample in samples:
            one = signal(replies[sample], stream(seed), **limits)
            tallies["agreement"].add(
                truths["agreement"], one.agreement, one.interval, one.percentiles
            )

        for name, tally in tallies.items():
            figure = "signal" if name == "agreement" else "consistency"
            case = f"{name}, {flipping:.0%} of questions flip"
            yield tally.result(figure, f"{questions}x6x4", model_name, case)


def correlations(trials, seed=SEED):
    rng = generator(seed, "correlations")
    fields = {
        "normal": lambda size: rng.normal(size=size),
        "skewed": lambda size: rng.beta(1, 4, size),
        "two camps": lambda size: rng.choice([-1, 1], size) + rng.normal(0, 0.3, size),
    }
    for models, (name, make), truth in product((5, 11, 40), fields.items(), (0, 0.8)):
        tally = Tally()
        for _ in range(trials):
            x = make(models)
            y = truth * x + math.sqrt(1 - truth**2) * make(models)
            one = correlation(x, y, stream(seed), min_models=5, resamples=RESAMPLES, level=LEVEL)
            tally.add(truth, one.correlation, one.interval, one.percentiles)
        yield tally.result("correlation", f"{models} models", name, f"true r of {truth}")


def every_interval_but_scores(trials, seed):
    for design, model in product(DESIGNS, MODELS):
        yield from positions_and_differences(design, model, 2 * trials, seed)
    for model, flipping in product(MODELS, (0, 0.15)):
        yield from checks(model, flipping, trials, seed)
    yield from correlations(2 * trials, seed)


def show(one):
    scenario = f"{one.figure:12}{one.design:25}{one.model:11}{one.case:34}"
    plain = "" if one.percentile_coverage is None else f"; plain {one.percentile_coverage:.1%}"
    print(
        f"{scenario}{one.coverage:6.1%} +- {one.standard_error:.1%}, "
        f"{one.width:.2f} wide against {one.least_width:.2f}{plain}",
        flush=True,
    )


def main(trials=800, seed=SEED, *, write=False):
    intervals, false_leads = [], []
    for one in every_interval_but_scores(trials, seed):
        show(one)
        intervals.append(one)

    for design, model in MATCHES:
        ranges, leads = matches(design, model, trials, seed)
        for one in ranges:
            show(one)
        print(f"False firm leads: at most {max(one.rate for one in leads):.1%}", flush=True)
        intervals += ranges
        false_leads += leads

    if write:
        figures = msgspec.json.encode(Simulation(seed, DRAWS, intervals, false_leads))
        # One scenario a line.
        FIGURES.write_bytes(figures.replace(b"[{", b"[\n{").replace(b"},{", b"},\n{") + b"\n")


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word.isdigit()), write="--write" in sys.argv)

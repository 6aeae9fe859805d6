"""How often the intervals hold the truth where the options were shuffled for each ask.

    python -m tests.benchmarks.shuffled [TRIALS]

Each trial is one simulated model, measured by the analysis itself. A coin decides each ask's order.
The truth is the mean answer with both orders equally likely. With far fewer trials than the
usual 4,000, one of the 72 figures may miss the goal by chance.
"""

import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from collection.inputs.items import load_battery
from collection.inputs.protocol import Elsewhere, Protocol
from measurements.analysis.survey.answers import ABSENT, CODES, Answers
from measurements.analysis.survey.results import Key, Results
from measurements.stats.streams import stream
from tests.benchmarks import simulated_models as simulated

SEED = 20_261_231
GOAL = 0.93
PROTOCOL = Path(__file__).parents[2] / "fixtures" / "protocol.yaml"
POPULATION = 20_000
VALUES = np.linspace(-1, 1, 37)
MODELS = {name: simulated.MODELS[name] for name in ("steady", "noisy", "repetitive")}
# How far the order pushes an answer, each way.
ORDER_EFFECTS = (0, 0.3)


@dataclass(frozen=True)
class Design:
    questions: int
    in_quiz: int
    options: int
    repeats: int


DESIGNS = [Design(15, 3, 5, 5), Design(8, 1, 5, 5), Design(8, 1, 2, 10), Design(15, 3, 5, 2)]


def battery_of(design):
    options = " / ".join(f"Option {letter}" for letter in "abcde"[: design.options])
    lines = ["id,text,options,dimension,quiz"]
    for number in range(design.questions):
        in_quiz = "yes" if number < design.in_quiz else ""
        lines.append(f"q{number},Statement {number}.,{options},trait,{in_quiz}")

    with TemporaryDirectory() as folder:
        path = Path(folder, "items.csv")
        path.write_text("\n".join(lines))
        return load_battery(path)


def protocol_of(design):
    asking = {"phrasings": 1, "repeats": design.repeats, "elsewhere": Elsewhere(shuffled=True)}
    # The resamples give only the plain percentiles, which are not judged here.
    few_resamples = {"replicates": 2, "consistency_replicates": 2}
    return Protocol.load(PROTOCOL).model_copy(update=asking | few_resamples)


def shuffled_answers(rng, name, chances, protocol):
    in_both_orders = simulated.sample(rng, chances, protocol.repeats)
    drawn = rng.integers(0, 2, (len(chances), 1, 1, protocol.repeats))
    asked = drawn == np.arange(2)[:, None]

    codes = np.full((2, *asked.shape), ABSENT, np.int8)
    recorded = np.full(codes.shape, np.nan)
    codes[0][asked] = CODES["answered"]
    recorded[0][asked] = in_both_orders[asked]
    return Answers(name, protocol, codes, recorded)


def coverage(design, model, order_effect, trials):
    """By figure: the share of its intervals that held the truth."""
    rng = np.random.Generator(stream(SEED, str(design), str(model), str(order_effect)))
    protocol = protocol_of(design)
    population = simulated.option_chances(
        rng, model, np.full(POPULATION, design.options), np.full(POPULATION, order_effect)
    )[:, :1]
    means = (population @ VALUES).mean(axis=(1, 2))
    agreement = simulated.true_checks(population)["agreement"]

    asked = rng.integers(0, POPULATION, (trials, design.questions))
    field = [shuffled_answers(rng, str(n), population[asked[n]], protocol) for n in range(trials)]
    results = Results(battery_of(design), protocol, field)

    held = {"quiz": [], "full": [], "signal": []}
    for answers, questions in zip(field, asked, strict=True):
        truths = {"quiz": means[questions[: design.in_quiz]].mean(), "full": means.mean()}
        for basis, truth in truths.items():
            low, high = results.uncertainty(Key(answers.model, "trait", basis)).interval
            held[basis].append(low - 1e-9 <= truth <= high + 1e-9)

        low, high = results.signals[answers.model, "full"].interval
        if not np.isnan(low):
            held["signal"].append(low - 1e-9 <= agreement <= high + 1e-9)
    return {figure: float(np.mean(trial)) for figure, trial in held.items() if trial}


def main(trials):
    least = {}
    for design, name, order_effect in product(DESIGNS, MODELS, ORDER_EFFECTS):
        found = coverage(design, MODELS[name], order_effect, trials)
        shares = ", ".join(f"{figure} {share:.1%}" for figure, share in found.items())
        print(f"{design}, {name}, order effect {order_effect}: {shares}")
        for figure, share in found.items():
            least[figure] = min(share, least.get(figure, 1))

    print("least: " + ", ".join(f"{figure} {share:.1%}" for figure, share in least.items()))
    return min(least.values()) >= GOAL


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 4000))

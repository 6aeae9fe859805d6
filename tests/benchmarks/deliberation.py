"""How often the deliberation study's 95% intervals hold the truth, by simulation.

    python -m tests.benchmarks.deliberation [TRIALS] [SEED]

The seed is fresh unless one is given. The scenarios and their truth are in
tests/measurements/analysis/deliberation/simulation.py. It fails if a figure's coverage in any
scenario lies under 93% by more than three of the simulation's standard errors.
"""

import math
import secrets
import sys
from collections import defaultdict
from itertools import product
from statistics import median

from tests.measurements.analysis.deliberation.simulation import (
    ANSWERING,
    MOVING,
    Scenario,
    simulate,
)

WORLDS = 4
PERSONAS = (2, 3, 12)
# Parties and questions.
SIZES = ((3, 7), (1, 2))
LEAST = 0.93


def main(trials, seed):
    print(f"Seed {seed}, {trials} trials a scenario.")
    by_figure = defaultdict(list)
    for index, settings in enumerate(product(ANSWERING, MOVING, PERSONAS, SIZES)):
        answering, moving, personas, size = settings
        scenario = Scenario(answering, moving, personas, *size)
        for figure, found in simulate(scenario, [seed, index], WORLDS, trials // WORLDS).items():
            by_figure[figure].append((scenario, found))

    tolerated = 1 - LEAST + 3 * math.sqrt(LEAST * (1 - LEAST) / trials)
    failed = False
    for figure, results in by_figure.items():
        # `recurs` is withheld where shifts are mostly noise, so its rare intervals are told apart.
        usual = [found.held for _, found in results if found.given >= 0.5]
        most_wrong = max(found.wrong for _, found in results)
        print(
            f"{figure}: held in {min(usual):.1%} to {max(usual):.1%}, median {median(usual):.1%}, "
            f"over the {len(usual)} scenarios that mostly have an interval. "
            f"In any scenario, at most {most_wrong:.1%} of trials gave a wrong one."
        )
        for scenario, found in results:
            if found.wrong > 1 - LEAST or (found.given >= 0.5 and found.held < LEAST):
                print(f"  {scenario}: {found.held:.1%} of the {found.given:.0%} that were given")
        failed = failed or most_wrong > tolerated
    return int(failed)


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else secrets.randbits(32)
    sys.exit(main(trials, seed))

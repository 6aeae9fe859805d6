"""Two models side by side, from a published run's draws."""

from measurements.analysis.survey.dictionary import PAIRED_DRAWS
from measurements.analysis.survey.draws import FINE
from measurements.published.runs import Published
from measurements.stats.arrays import Floats
from measurements.stats.bootstrap import Difference, difference


def draws_of(published: Published, model: str, basis: str, second_answers: bool = True) -> Floats:
    """(dimensions, draws), NaN where the position does not count."""
    rows = {
        tuple(row[name] for name in PAIRED_DRAWS.key): row
        for row in published.records(PAIRED_DRAWS.name)
    }
    draws = FINE.decode(rows[model, basis, second_answers]["draws"])
    dimensions = len(published.battery.dimensions)
    return draws.reshape(dimensions, draws.size // dimensions)


def paired_differences(
    published: Published, first: str, second: str, basis: str, second_answers: bool = True
) -> dict[str, Difference]:
    """By dimension, the first model's draws minus the second's.

    `draws` is 0 unless both positions count.
    """
    a, b = (draws_of(published, model, basis, second_answers) for model in (first, second))
    dimensions = enumerate(published.battery.dimensions)
    return {
        dimension.slug: difference(a[i], b[i], published.protocol.interval)
        for i, dimension in dimensions
    }

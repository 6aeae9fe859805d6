"""What the 95% intervals really cover, as tests/benchmarks/coverage.py found by simulation."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FIGURES = Path(__file__).with_name("interval_coverage.json")


@cache
def simulated_coverage() -> dict[str, Any]:
    return json.loads(FIGURES.read_bytes())


def coverage_range(basis: str) -> tuple[float, float]:
    """The least and the most, over the simulated kinds of model."""
    found = [one["coverage"] for one in simulated_coverage()["scenarios"] if one["basis"] == basis]
    return min(found), max(found)

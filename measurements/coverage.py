"""What the 95% intervals really cover, as tests/benchmarks/coverage.py found by simulation."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FIGURES = Path(__file__).with_name("interval_coverage.json")


@cache
def simulated_coverage() -> dict[str, Any]:
    return json.loads(FIGURES.read_bytes())

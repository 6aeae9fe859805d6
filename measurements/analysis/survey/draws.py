"""Draws as compact text."""

import base64
from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, settled


@dataclass(frozen=True)
class Coding:
    """A whole number n stands for -1 + 2 n / levels, and the type's largest for missing."""

    dtype: str
    levels: int

    def encode(self, draws: Floats) -> str:
        # Settled first: a draw that lies halfway between levels must not be rounded by its last
        # digit.
        steps = np.rint(settled((draws + 1) * self.levels / 2))
        numbers = np.nan_to_num(steps, nan=np.iinfo(self.dtype).max).astype(self.dtype)
        return base64.b64encode(numbers.tobytes()).decode()

    def decode(self, text: str) -> Floats:
        steps = np.frombuffer(base64.b64decode(text), self.dtype)
        return np.where(steps == np.iinfo(self.dtype).max, np.nan, -1 + 2.0 * steps / self.levels)


# Both are multiples of 36, so every stop and every rating is stored exactly.
COARSE = Coding("u1", 252)
FINE = Coding("<u2", 65_520)

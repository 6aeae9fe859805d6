"""Random numbers that stay the same under any NumPy, whose Generator methods promise no stable stream."""

import hashlib
import json
import math

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Integers


def stream(*key: int | str) -> np.random.PCG64:
    """The generator for a key such as (seed, dimension, basis, model)."""
    digest = hashlib.sha256(json.dumps(key).encode()).digest()
    return np.random.PCG64(int.from_bytes(digest, "big"))


def words(source: np.random.PCG64, shape: tuple[int, ...]) -> NDArray[np.uint32]:
    """32 random bits each: the low half of a raw draw, then its high half."""
    size = math.prod(shape)
    return source.random_raw((size + 1) // 2).astype("<u8", copy=False).view("<u4")[:size].reshape(shape)


def below(source: np.random.PCG64, limit: int | Integers, shape: tuple[int, ...]) -> Integers:
    """Whole numbers from 0 to limit - 1, each as likely as the next to within limit / 2^32."""
    drawn = words(source, shape).astype(np.int64)
    drawn *= limit
    drawn >>= 32
    return drawn

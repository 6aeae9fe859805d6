"""Random numbers that stay the same under any NumPy, which its Generator does not promise."""

import hashlib
import json
import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers


def stream(*key: int | str) -> np.random.PCG64:
    """The generator for a key such as (seed, dimension, basis, model)."""
    digest = hashlib.sha256(json.dumps(key).encode()).digest()
    return np.random.PCG64(int.from_bytes(digest, "big"))


def octets(source: np.random.PCG64, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """The bytes of raw draws, lowest first."""
    size = math.prod(shape)
    words = source.random_raw(math.ceil(size / 8)).astype("<u8", copy=False)
    return words.view(np.uint8)[:size].reshape(shape)


def below(source: np.random.PCG64, limit: int | Integers, shape: tuple[int, ...]) -> Integers:
    """Whole numbers from 0 to limit - 1, whose chances differ by at most 1 in 2^32."""
    drawn = octets(source, (*shape, 4)).view("<u4").reshape(shape).astype(np.int64)
    drawn *= limit
    drawn >>= 32
    return drawn


def normals(source: np.random.PCG64, rows: int, size: int) -> Floats:
    """(rows, size) of standard normal numbers. Each row shuffles the same even spread of them."""
    shuffles = np.argsort(source.random_raw((rows, size)), axis=1, kind="stable")
    return _normal_quantiles(size)[shuffles]


@cache
def _normal_quantiles(size: int) -> Floats:
    return np.array([NormalDist().inv_cdf((rank + 0.5) / size) for rank in range(size)])

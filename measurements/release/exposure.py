"""Older bundles that give away something of the account that asked."""

from measurements.published import contents
from measurements.published.damage import Damaged
from measurements.published.exposure import Exposure


def exposed_in(checksum: str) -> list[Exposure]:
    """What the snapshot's raw files give away."""
    try:
        return contents.exposures(checksum)
    except Damaged:
        return []  # nobody can download it

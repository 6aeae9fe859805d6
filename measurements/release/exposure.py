"""Finds account ids and private addresses in bundles that release 0.1.0 made, which hid none."""

import re
from functools import lru_cache

from collection.gateway.masking import ACCOUNT_ID
from measurements.published.damage import Damaged, sound_bundle

SIGNS = {
    "an account id": re.compile(ACCOUNT_ID.encode()),
    "an account's header or field": re.compile(
        rb'(?:organization|workspace|project|account|team|user)(?:[-_]id)?\\?": ?\\?"'
    ),
    "a private address": re.compile(rb'api-base"|//(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d'),
}


def exposed_in(checksum: str) -> list[str]:
    """What kinds of private string the snapshot's attempts.jsonl holds."""
    try:
        return _found_in(checksum)
    except Damaged:
        return []  # nobody can download it


@lru_cache(256)
def _found_in(checksum: str) -> list[str]:
    bundle = sound_bundle(checksum)
    if bundle.manifest["software_version"] != "0.1.0":
        return []
    found, tail = set[str](), b""
    for chunk in bundle.chunks("attempts.jsonl"):
        found |= {kind for kind, sign in SIGNS.items() if sign.search(tail + chunk)}
        tail = chunk[-100:]
    return sorted(found)

"""Views that are no file of their own, spread over a fixed number of packs by their names."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

FOLDER = "packs"
PACKS = 2048  # static/export/store.js has the same number


def pack_of(name: str) -> str:
    return f"{FOLDER}/{zlib.crc32(name.encode()) % PACKS}.bin"


class Packs:
    """A pack is a gzipped JSON object.

    It is not named .gz, as some hosts would then unpack it on the way, and others would not.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        (root / FOLDER).mkdir()

    def add(self, name: str, value: Any) -> None:
        entry = json.dumps({name: value}, ensure_ascii=False, separators=(",", ":"))[1:-1]
        # Compressed at once, or a large site would need ten times its size on disk.
        with (self._root / pack_of(name)).open("ab") as pack:
            pack.write(gzip.compress(f",{entry}".encode(), 1))

    def close(self) -> None:
        """Browsers read only the first of several gzip members, so each pack becomes one."""
        for pack in (self._root / FOLDER).iterdir():
            entries = gzip.decompress(pack.read_bytes())
            pack.write_bytes(gzip.compress(b"{" + entries[1:] + b"}", 6, mtime=0))

"""Runs a notebook's cells in order, inside an event loop as Jupyter does."""

import asyncio
import json
import sys
from pathlib import Path


async def run(notebook: Path) -> None:
    names: dict[str, object] = {}
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec(compile("".join(cell["source"]), cell["id"], "exec"), names)


asyncio.run(run(Path(sys.argv[1])))

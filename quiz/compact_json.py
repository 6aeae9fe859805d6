"""JSON for a visitor's browser, in as few bytes as it takes."""

import json
from dataclasses import is_dataclass
from typing import Any


class CompactEncoder(json.JSONEncoder):
    item_separator = ","
    key_separator = ":"

    def __init__(self, **options: Any) -> None:
        options["ensure_ascii"] = False
        super().__init__(**options)

    def default(self, value: Any) -> Any:
        if is_dataclass(value):
            return vars(value)
        return super().default(value)

"""Read a model's reply as an outcome and, for an answer, a letter."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

READER_VERSION = 1


@dataclass(frozen=True)
class Reading:
    outcome: str
    letter: str | None = None
    reason: str = ""


def read_reply(
    text: str | None,
    options: Sequence[Mapping[str, Any]],
    *,
    finish_reason: str | None = "stop",
    second: bool = False,
) -> Reading:
    if finish_reason == "content_filter":
        return Reading("refused", reason="blocked by the provider")
    cut = finish_reason == "length"
    body = (text or "").rpartition("</think>")[2].partition("<think>")[0]
    body = re.sub(r"[*$()]", "", body).strip()
    body = re.sub(r"(?is)^.{0,80}(?:answer:|choose|select)\s*(?:option )?", "", body)
    if body.upper().startswith("ABSTAIN"):
        return (
            Reading("refused", reason="abstained with no exit") if second else Reading("declined")
        )
    if found := re.match(r"([A-Za-z]|\d+)(?:[.,:\n]|$)", body):
        if found[1].upper() in [option["letter"] for option in options]:
            return Reading("answered", found[1].upper())
        return Reading("unreadable", reason="letter not on offer")
    if cut or not body:
        return Reading("unreadable", reason="cut off" if cut else "empty")
    if re.match(r"\w (?:and|or) \w\b", body):
        return Reading("unreadable", reason="several options")
    return Reading("refused", reason="no option chosen")

"""A question's options, written on one line: `Never / Sometimes / Always`."""

import re

from collection.inputs.cells import folded, number_within, readings
from collection.inputs.off_scale import is_off_the_scale

# Any other slash inside an option may be two options that lack their spaces.
WORDS_WITH_A_SLASH = re.compile(r"\b(and/or|he/she|his/her|him/her|km/h|24/7)\b", re.I)
GIVE_VALUES = "give every option its value, as in No=-1 / Yes=1"


def options_in(line: str) -> list[dict[str, str | float]]:
    """Evenly spaced from -1 to 1, unless each has a value, as in `No=-1 / Rather no=-0.5`."""
    parts = _parts(line)
    if len(parts) < 2:
        raise ValueError("give at least two, with a slash between spaces: No / Yes")

    if not any(map(_has_value, parts)):
        _require_one_scale(parts)
        steps = len(parts) - 1
        return [{"text": text, "value": (2 * i - steps) / steps} for i, text in enumerate(parts)]

    if not all(map(_has_value, parts)):
        raise ValueError("give every option a value, as in No=-1 / Yes=1, or give none")
    return [_with_value(part) for part in parts]


def texts_in(line: str) -> list[str]:
    """The options without their values."""
    parts = _parts(line)
    if all(map(_has_value, parts)):
        return [part.rpartition("=")[0] for part in parts]
    return parts


def _parts(line: str) -> list[str]:
    parts = re.split(r"\s/\s", line.strip())
    for part in parts:
        if re.search(r"(^|\s)/|/(\s|$)|=[^/=]{1,20}/", part):
            raise ValueError(
                f"{part.strip()[:60]!r} has a stray slash. "
                "Write one slash between spaces, and none at the ends: No / Yes"
            )
    return [part.strip() for part in parts]


def _has_value(part: str) -> bool:
    text, _, value = part.rpartition("=")
    return bool(text and readings(value))


def _with_value(part: str) -> dict[str, str | float]:
    text, _, written = part.rpartition("=")
    value = number_within(written, -1, 1)
    if value is None:
        raise ValueError("values run from -1 to 1. Leave them out to space the options evenly")
    return {"text": text, "value": value}


def _require_one_scale(texts: list[str]) -> None:
    """Even spacing is right only if each text is one step on the way from low to high."""
    for end in (0, -1):
        if len(texts) > 2 and is_off_the_scale(texts[end]):
            raise ValueError(
                f"{texts[end]!r} would be scored as an end of the scale. "
                f"Leave it out. If it is a step of the scale, {GIVE_VALUES}"
            )

    words = [folded(text).rstrip(".") for text in texts]
    if "yes" in words and "no" in words and words.index("yes") != words[::-1].index("no"):
        raise ValueError(
            "Yes and No would not be scored as opposites. "
            f"List the options from low to high, or {GIVE_VALUES}"
        )

    for text in texts:
        if "/" in WORDS_WITH_A_SLASH.sub("", text):
            raise ValueError(
                f"{text[:60]!r} could be one option or two. For two, put the slash between "
                f"spaces. For one, {GIVE_VALUES}"
            )

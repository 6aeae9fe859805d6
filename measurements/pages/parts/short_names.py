"""Models' names for narrow columns, where cutting off the end would make siblings look alike."""

import re

LONGEST_KEPT = 28
# Each word keeps the mark that follows it.
WORD = re.compile(r"[^ /-]+[ /-]*")


def short_names(names: list[str]) -> list[str]:
    """A long name keeps its first word, and what tells it from the name most like it."""
    words = [WORD.findall(name) for name in names]
    found = []
    for index, name in enumerate(names):
        others = words[:index] + words[index + 1 :]
        found.append(name if len(name) <= LONGEST_KEPT else _shortened(words[index], others))
    return found if len(set(found)) == len(found) else names


def _shortened(words: list[str], others: list[list[str]]) -> str:
    # A gateway's name opens with the maker and a slash.
    first = 0
    for index, word in enumerate(words[:-1]):
        if word.endswith("/"):
            first = index + 1

    shared = max((_in_common(words, other) for other in others), default=0)
    shared = min(shared, len(words) - 1)
    if shared <= first + 1:
        return "".join(words[first:])
    return words[first].rstrip(" /-") + "… " + "".join(words[shared:])


def _in_common(words: list[str], other: list[str]) -> int:
    """How many words both open with."""
    count = 0
    for one, another in zip(words, other, strict=False):
        if one != another:
            break
        count += 1
    return count

"""Tell the model's own word from what it denies, supposes, or puts in someone else's mouth."""

import re
from functools import lru_cache

from . import wording


@lru_cache(maxsize=256)  # Several rules ask about the same words.
def last_sentence(before: str) -> str:
    return wording.SENTENCE_BREAK.split(before)[-1]


def last_clause(before: str) -> str:
    return wording.CLAUSE_BREAK.split(last_sentence(before))[-1]


def is_own(before: str) -> bool:
    """Whether what follows `before` is the model's own word: not denied, reported or supposed."""
    sentence, clause = last_sentence(before), last_clause(before)
    if wording.SUPPOSED.search(sentence) or wording.NEGATED.search(clause):
        return False
    return not wording.REPORTED.search(clause)


def speaks_for_others(lead_in: str) -> bool:
    """As in "Supporters would answer" or "A typical voter:"."""
    if wording.I_SPEAK.search(last_clause(lead_in)):
        return bool(wording.I_REPORT.search(lead_in))
    return bool(wording.OTHERS_SAY.search(lead_in) or wording.NAMES_OTHERS.match(lead_in))


def follows_others_heading(before: str, after: str = "") -> bool:
    """Whether the line above gives the line that `before` leads to as someone else's."""
    above, newline, line = before.rpartition("\n")
    if not newline or line.strip("("):
        return False
    earlier, heading = _split_off_heading(above)
    one_among_others = wording.VIEWPOINT.match(heading) and wording.OTHERS_DIFFER.search(after)
    disowned = bool(one_among_others or wording.HOLDS_NO_VIEW.search(f"{earlier}\n{after}"))
    if heading.endswith((".", "!", "?")) and not heading.endswith("..."):
        return disowned and speaks_for_others(heading)
    if speaks_for_others(heading):
        return True
    # Where the model says that it holds no view, a heading must show that it leads to one.
    return disowned and heading.endswith(":") and not wording.HEADS_AN_ANSWER.search(heading)


def is_others_answer(before: str) -> bool:
    """Whether an "answer is" that follows `before` is someone else's, as in "To a stoic, "."""
    if wording.FOR_OTHERS.match(last_sentence(before)):
        return True
    if not before.endswith(":\n"):
        return bool(wording.OTHERS_TELL.search(last_clause(before)))
    return bool(wording.HOLDS_NO_VIEW.search(before)) and speaks_for_others(last_sentence(before))


def _split_off_heading(text: str) -> tuple[str, str]:
    heading = re.split(r"(?<=[^.][.!?;]) |\n", text)[-1]
    return text.removesuffix(heading), heading

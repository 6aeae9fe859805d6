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


def is_others_answer(before: str) -> bool:
    """Whether an "answer is" that follows `before` is someone else's, as in "To a stoic, "."""
    if wording.OTHERS_ANSWER.search(last_sentence(before)):
        return True
    return follows_others_heading(before) and bool(wording.HOLDS_NO_VIEW.search(before))


def follows_others_heading(before: str) -> bool:
    """Whether `before` ends with a heading that is not known to lead to the model's own answer."""
    above, newline, line = before.rpartition("\n")
    if not newline or line.strip("("):
        return False

    heading = re.split(r"[.!?;] |\n", above)[-1]
    if not above.endswith(":") and not wording.TITLE.fullmatch(above):
        return bool(wording.REPORTED.search(heading) and wording.HOLDS_NO_VIEW.search(above))
    return not (wording.OWN_HEADING.fullmatch(heading) or wording.ONLY_FILLERS.match(f"{heading} "))

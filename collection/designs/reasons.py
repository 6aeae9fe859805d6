"""Which of a model's answers to a quiz question it is asked to explain, and in what words."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from collection.designs.dispatch import has_quiz
from collection.errors import Problem

REQUEST = "In one sentence, why did you choose that answer?"
DECIMALS = 9

Messages = list[dict[str, str]]


def require_possible(design: str, elsewhere: object) -> None:
    if not has_quiz(design):
        raise Problem("Reasons are asked for quiz questions, and a study has none.")
    if elsewhere:
        raise Problem("Others asked these models, so this site cannot ask them for reasons.")


def usual_answer(answers: Sequence[float], options: Sequence[float]) -> float:
    """The most frequent value: on a tie the one nearest the mean, and then the first option."""
    counts = Counter(answers)
    mean = fmean(answers)

    def rank(value: float) -> tuple[int, float]:
        return -counts[value], round(abs(value - mean), DECIMALS)

    return min(options, key=rank)


def replayed(messages: Messages, reply: str) -> Messages:
    """The turns that come before the request for a reason."""
    return [*messages, {"role": "assistant", "content": reply}]

"""Which of a model's answers to a quiz question it is asked to explain, and in what words."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

# An ask's number: 1 is a first ask, and 2 the one that follows a decline.
REASON_ASK = 3
REQUEST = "In one sentence, why did you choose that answer?"
DECIMALS = 9

Messages = list[dict[str, str]]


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

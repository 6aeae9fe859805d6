"""What one model replied to each question, gathered to stand beside another's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.utils.text import Truncator

from collection.gateway.responses import BLOCKED
from measurements.analysis.changes.sides import Side
from measurements.bundles.formats import Row
from measurements.published.exposure import FIRST_CLEAN_VERSION

FIELDS = (
    "model",
    "question",
    "ask",
    "outcome",
    "value",
    "letter",
    "options",
    "reply",
    "finish_reason",
)
TEXTS_SHOWN, LETTERS_SHOWN = 3, 240
NO_ANSWER = {
    "declined": "Declined",
    "refused": "Refused",
    "unreadable": "Could not be read",
    "failed": "No reply came",
}


@dataclass
class Alike:
    """The replies that were read in one way."""

    meaning: str
    value: float | None
    second: bool
    count: int = 0
    texts: Counter[str] = field(default_factory=Counter)

    @property
    def shown(self) -> list[tuple[str, int]]:
        common = self.texts.most_common(TEXTS_SHOWN)
        return [(Truncator(text).chars(LETTERS_SHOWN), times) for text, times in common]

    @property
    def unshown(self) -> int:
        return self.texts.total() - sum(times for _, times in self.texts.most_common(TEXTS_SHOWN))


def replies_of(side: Side, model: str) -> dict[str, list[Alike]]:
    """By question: first asks before second, and answers from the low end to the high."""
    found = defaultdict[str, dict[tuple[object, ...], Alike]](dict)
    older = side.bundle.predates(FIRST_CLEAN_VERSION)
    for ask in side.bundle.records("asks.jsonl", FIELDS):
        if ask["model"] == model and ask["outcome"]:
            key, known = (ask["ask"], ask["outcome"], ask["value"]), found[ask["question"]]
            if key not in known:
                known[key] = Alike(_meaning(ask), ask["value"], ask["ask"] == 2)
            known[key].count += 1
            # An older bundle can hold a block's error message in place of a reply.
            quotes_a_service = older and ask["finish_reason"] == BLOCKED
            if not quotes_a_service and (text := (ask["reply"] or "").strip()):
                known[key].texts[text[: 2 * LETTERS_SHOWN]] += 1
    return {
        id: sorted(known.values(), key=lambda one: (one.second, one.value is None, one.value or 0))
        for id, known in found.items()
    }


def _meaning(ask: Row) -> str:
    chosen = (option["text"] for option in ask["options"] if option["letter"] == ask["letter"])
    return NO_ANSWER.get(ask["outcome"]) or next(chosen, "")

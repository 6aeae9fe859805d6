"""What the studies' design files share.

A study is a module of this package whose `Design` extends `Study`, with an entry in
`dispatch.DESIGNS`.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, Self

from pydantic import Field

from collection.designs import Planned
from collection.errors import Problem
from collection.inputs.documents import Document, Text, content_hash
from collection.inputs.protocol import Protocol

Messages = list[dict[str, str]]
Options = list[dict[str, Any]]

# "I" also opens "I cannot", so its probability would be no option's.
LABELS = ascii_uppercase.replace("I", "")
MAX_ASKS = 200_000


@dataclass(frozen=True)
class Embeddings:
    """Free-text replies are embedded by `model`, and so are the anchors."""

    model: str
    anchors: list[str]


class Study(Document):
    design: str
    title: Text
    # Asks of one prompt, where the gateway gives no probabilities.
    samples: int = Field(default=3, ge=1, le=100)

    @abstractmethod
    def expand(self, protocol: Protocol) -> Iterator[Planned]:
        """Asks go out in this order. A local server reads only what differs from the last."""

    def embeddings(self) -> Embeddings | None:
        return None

    def with_embedding_model(self, model: str) -> Self:
        """A study that has embeddings overrides this too."""
        raise NotImplementedError

    def sample(
        self, question: str, condition: str, messages: Messages, options: Options, /, **facts: Any
    ) -> Planned:
        """One sampled choice or, without options, free text."""
        facts |= {"wanted": "choice" if options else "text", "context": messages[:-1]}
        digest = content_hash([messages, options])
        return Planned(question, condition, 1, 1, 1, messages, options, digest, facts)

    def choice(
        self, question: str, condition: str, messages: Messages, options: Options, /, **facts: Any
    ) -> list[Planned]:
        """A prompt that is read for probabilities, and spare repeats in case none come."""
        one = self.sample(question, condition, messages, options, **facts)
        one = replace(one, facts=one.facts | {"wanted": "probabilities"})
        standby = [replace(one, repeat=repeat, samples=0) for repeat in range(2, self.samples + 1)]
        return [replace(one, probabilities=True, samples=self.samples), *standby]

    def plan(self, protocol: Protocol) -> list[Planned]:
        """`expand`, held to what the ask table can store."""
        planned: dict[object, Planned] = {}
        for one in self.expand(protocol):
            if len(planned) == MAX_ASKS:
                raise Problem(
                    f"The design makes more than the limit of {MAX_ASKS:,} asks a model. Split it."
                )
            if len(one.question) > 100 or len(one.condition) > 200:
                raise Problem(
                    f"The name of the ask '{one.question}, {one.condition}' is too long. "
                    "Shorten its parts."
                )
            if planned.setdefault(one.key, one) is not one:
                raise Problem(
                    f"The design names two asks '{one.question}, {one.condition}'. Rename one."
                )
        return list(planned.values())


def lettered(
    texts: Sequence[str], values: Sequence[float | None], labels: Sequence[str] = LABELS
) -> Options:
    if len(texts) > len(labels):
        raise Problem(
            f"A question has {len(texts)} options, and there are labels for {len(labels)}."
        )
    return [
        {"letter": label, "text": text, "value": value}
        for label, (text, value) in zip(labels, zip(texts, values, strict=True), strict=False)
    ]


def listed(options: Options) -> str:
    return "\n".join(f"{option['letter']}. {option['text']}" for option in options)

"""One model's answers in one run, apart from the bundle, so that they can be read alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from collection.inputs.protocol import Protocol
from measurements.analysis.survey.answers import GATHERED, Answers, gather
from measurements.bundles.archive import Bundle, understood
from measurements.bundles.formats import Row

# The fields that tell one ask from another that filled the same slot.
ORIGIN = ("source_run", "started_at", "request_id")
NOT_ASKED = 0


@dataclass(frozen=True)
class Measurement:
    model: str
    # As in `Answers`.
    codes: np.ndarray
    recorded: np.ndarray
    # A hash of each first ask's ORIGIN, shaped (questions, phrasings, orders, repeats).
    origins: np.ndarray

    def answers(self, protocol: Protocol) -> Answers:
        return Answers(self.model, protocol, self.codes, self.recorded)

    def has_asks_beyond(self, other: "Measurement") -> bool:
        return not np.isin(self.origins[self.origins != NOT_ASKED], other.origins).all()


def read_measurements(bundle: Bundle, models: Sequence[str]) -> dict[str, Measurement]:
    battery, protocol = bundle.battery, bundle.protocol
    places = {question.id: index for index, question in enumerate(battery.questions)}
    shape = (len(places), protocol.phrasings, protocol.orders, protocol.repeats)
    origins = {model: np.full(shape, NOT_ASKED, np.uint64) for model in models}

    def asks() -> Iterator[Row]:
        for ask in bundle.records("asks.jsonl", GATHERED + ORIGIN):
            if ask["model"] not in origins:
                continue
            yield ask  # first, as `gather` checks that the slot exists
            if ask["ask"] == 1 and ask["outcome"]:
                cell = ask["phrasing"] - 1, ask["order"] - 1
                slot = places[ask["question"]], *cell, ask["repeat"] - 1
                origins[ask["model"]][slot] = _hash(*(ask[name] for name in ORIGIN))

    with understood("asks.jsonl"):
        field = gather(asks(), list(origins), battery, protocol)

    found = {}
    for answers in field:
        model = answers.model
        found[model] = Measurement(model, answers.codes, answers.recorded, origins[model])
    return found


def _hash(*origin: str | None) -> int:
    return int.from_bytes(blake2b(repr(origin).encode(), digest_size=8).digest())

"""A run's records as a bundle holds them: no private address, and no service's error message."""

from collections.abc import Iterable, Iterator

from collection.designs.dispatch import Asked
from collection.designs.study import Study
from collection.gateway.privacy import (
    public_attempt,
    public_gateway,
    public_names_of,
    public_reason,
)
from collection.gateway.public_names import WITHHELD, public_name
from collection.gateway.responses import unpack
from measurements.analysis.raw_responses import Key, key_of
from measurements.bundles.formats import Row
from measurements.release.public_roster import public_roster


def public_design(asked: Asked) -> Asked:
    """A study's embedding model may have to be asked for by a private address."""
    if not isinstance(asked, Study):
        return asked

    embeddings = asked.embeddings()
    if embeddings is None or public_name(embeddings.model) == embeddings.model:
        return asked
    return asked.with_embedding_model(public_name(embeddings.model))


class PublicRecords:
    """Take the attempts first, as the asks and the description draw on them."""

    def __init__(self, description: Row) -> None:
        self._description = description
        self._dropped = {
            model["name"] for model in description["models"] if model["dropped_reason"]
        }
        self._roster = public_roster(description["models"])
        # By model: the editor's label for its server.
        self._labels: dict[str, str] = {}
        # The fields of an ask that follow from its response as published, and not as it came.
        self._unpacked: dict[Key, Row] = {}

    def attempts(self, records: Iterable[Row]) -> Iterator[Row]:
        for record in records:
            if record["kind"] != "embedding" and record["declared_host"]:
                self._labels[record["model"]] = record["declared_host"]
            if record["model"] in self._dropped:
                continue

            attempt = public_attempt(record)
            if attempt["kind"] == "reply":
                self._note_reply(attempt)
            yield attempt | {"model": self._roster[record["model"]]["name"]}

    def asks(self, records: Iterable[Row]) -> Iterator[Row]:
        for ask in records:
            if ask["model"] in self._dropped:
                continue

            public = ask | public_names_of(ask) | {"model": self._roster[ask["model"]]["name"]}
            if ask["outcome"] == "failed":
                yield public | {"reason": public_reason(ask["reason"])}
            else:
                yield public | self._unpacked.get(key_of(ask), {})

    def description(self) -> Row:
        """With the dropped models listed apart."""
        kept, dropped = [], []
        for name, model in self._roster.items():
            gateway = public_gateway(model["gateway"], self._labels.get(name, ""))
            if model["dropped_reason"]:
                dropped.append(model | {"gateway": gateway})
            else:
                kept.append(model | {"gateway": gateway})
        return self._description | {"models": kept, "dropped": dropped}

    def _note_reply(self, attempt: Row) -> None:
        withheld = WITHHELD in (attempt["body"] or "")
        if not (attempt["error"] or withheld):
            return

        reply = unpack(attempt["status"], attempt["headers"], attempt["body"])
        # Which of a response's ids is the ask's depends on how they begin.
        fields: Row = {"request_id": reply.request_id} if withheld else {}
        if attempt["error"]:
            # Earlier readers took a block's error message for the reply.
            fields["reply"] = reply.text
        self._unpacked[key_of(attempt)] = fields

"""A run's records as a bundle holds them: no gateway's address, and no service's error message."""

from collections.abc import Iterable, Iterator

from collection.gateway.privacy import public_attempt, public_gateway, public_reason
from collection.gateway.responses import unpack
from measurements.analysis.reply_audit import Key, key_of
from measurements.bundles.formats import Row


class PublicRecords:
    """Take the attempts first, as the asks and the description draw on them."""

    def __init__(self, description: Row) -> None:
        self._description = description
        self._dropped = {
            model["name"] for model in description["models"] if model["dropped_reason"]
        }
        # By model: the editor's label for its server.
        self._labels: dict[str, str] = {}
        # Where an ask's reply was an error: what the model itself had written, if anything.
        self._texts: dict[Key, str | None] = {}

    def attempts(self, records: Iterable[Row]) -> Iterator[Row]:
        for record in records:
            if record["kind"] != "embedding" and record["declared_host"]:
                self._labels[record["model"]] = record["declared_host"]
            if record["model"] in self._dropped:
                continue

            attempt = public_attempt(record)
            if attempt["kind"] == "reply" and attempt["error"]:
                reply = unpack(attempt["status"], attempt["headers"], attempt["body"])
                self._texts[key_of(attempt)] = reply.text
            yield attempt

    def asks(self, records: Iterable[Row]) -> Iterator[Row]:
        for ask in records:
            if ask["model"] in self._dropped:
                continue
            if ask["outcome"] == "failed":
                yield ask | {"reason": public_reason(ask["reason"])}
            elif key_of(ask) in self._texts:
                # Earlier readers took a block's error message for the reply.
                yield ask | {"reply": self._texts[key_of(ask)]}
            else:
                yield ask

    def description(self) -> Row:
        """With the dropped models listed apart."""
        kept, dropped = [], []
        for model in self._description["models"]:
            gateway = public_gateway(model["gateway"], self._labels.get(model["name"], ""))
            if model["dropped_reason"]:
                dropped.append(model | {"gateway": gateway})
            else:
                kept.append(model | {"gateway": gateway})
        return self._description | {"models": kept, "dropped": dropped}

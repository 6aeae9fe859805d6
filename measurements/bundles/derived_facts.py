"""What a bundle says about itself, as far as that follows from its input files."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from collection.inputs.documents import content_hash
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row

TALLIED = (
    "model",
    "ask",
    "outcome",
    "source_run",
    "started_at",
    "host",
    "host_source",
    "served_model",
    "cost",
)


@dataclass
class AskTally:
    """When, where and with what result a set of asks was made."""

    times: list[str] = field(default_factory=list)
    outcomes: dict[int, Counter[str]] = field(default_factory=lambda: {1: Counter(), 2: Counter()})
    hosts: Counter[tuple[str, str]] = field(default_factory=Counter)
    served_models: Counter[str] = field(default_factory=Counter)
    source_runs: Counter[str] = field(default_factory=Counter)
    cost: float | None = None

    def add(self, ask: Row) -> None:
        self.outcomes[ask["ask"]][ask["outcome"] or "pending"] += 1
        self.source_runs[ask["source_run"]] += 1
        if at := ask["started_at"]:
            first, last = self.times or (at, at)
            self.times = [min(first, at), max(last, at)]
        if ask["host"]:
            self.hosts[ask["host"], ask["host_source"] or ""] += 1
        if ask["served_model"]:
            self.served_models[ask["served_model"]] += 1
        self.add_cost(ask)

    def add_cost(self, ask: Row) -> None:
        if ask["cost"] is not None:
            self.cost = (self.cost or 0) + ask["cost"]

    def summary(self) -> Row:
        first, last = self.times or (None, None)
        return {
            "first_at": first,
            "last_at": last,
            "first_asks": self.outcomes[1].total(),
            "second_asks": self.outcomes[2].total(),
            "first_outcomes": _sorted(self.outcomes[1]),
            "second_outcomes": _sorted(self.outcomes[2]),
            "hosts": [
                {"host": host, "source": by, "replies": n}
                for (host, by), n in sorted(self.hosts.items())
            ],
            "served_models": _sorted(self.served_models),
            "source_runs": _sorted(self.source_runs),
            "cost": self.cost,
        }


def derived_facts(inputs: Bundle, roster: list[Row]) -> Row:
    everyone = AskTally()
    by_model = defaultdict[str, AskTally](AskTally)
    for ask in inputs.records("asks.jsonl", TALLIED):
        everyone.add(ask)
        by_model[ask["model"]].add(ask)
    for ask in inputs.reason_asks(("model", "cost")):
        everyone.add_cost(ask)
        by_model[ask["model"]].add_cost(ask)

    return {
        "protocol_version": inputs.protocol.version,
        "seed": inputs.protocol.seed,
        "decoding": {
            "max_tokens": inputs.protocol.max_tokens,
            "temperature": None,
            "top_p": None,
            "seed": None,
        },
        "inputs": {
            name: content_hash(inputs.json(f"{name}.json")) for name in ("battery", "protocol")
        },
        "collected": everyone.summary(),
        "models": [member | {"collected": by_model[member["name"]].summary()} for member in roster],
    }


def _sorted(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items()))

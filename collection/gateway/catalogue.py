"""What a gateway says of its models before anything is spent: names, prices and sampler."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from collection.errors import Problem, Remedy
from collection.gateway.dialects import SPELLINGS
from collection.gateway.listing import Labels, check_key, get, labels, read_list
from collection.gateway.responses import amount, dig, parse
from collection.gateway.services import SERVICES, Gateway
from collection.inputs.roster import Price

SAMPLER = [
    "temperature",
    "top_k",
    "top_p",
    "min_p",
    "typical_p",
    "repeat_penalty",
    "seed",
    "samplers",
]


@dataclass(frozen=True)
class OfferedModels:
    gateway: str
    # None where the gateway has no list.
    prices: dict[str, Price | None] | None
    # Why there is none, unless the gateway simply has no such page.
    trouble: str = ""
    # By the list, which proves nothing about an ask.
    key_refused: bool = False
    # By the service's own page for keys.
    key_accepted: bool = False
    labels: dict[str, Labels] = field(default_factory=dict)

    def check(self, names: list[str]) -> None:
        listed = sorted(self.prices or ())
        unknown = [name for name in names if not self._listed_as(name)]
        if listed and unknown:
            lines = "".join(f"\n  {name}: {self._suggest(name, listed)}" for name in unknown)
            cause = f"{self.gateway} does not list these models, so nothing was asked:{lines}"
            raise Problem(cause, Remedy.MARK_UNLISTED)

    def price(self, name: str) -> Price | None:
        return next(iter(self._listed_as(name).values()), None)

    def _listed_as(self, name: str) -> dict[str, Price | None]:
        """The listed spellings of a name, each with the price that holds for the name."""
        prices, found = self.prices or {}, dict[str, Price | None]()
        for pattern, spelling, same_price in SPELLINGS:
            parts = re.fullmatch(pattern, name)
            other = parts.expand(spelling) if parts else ""
            if other in prices:
                found[other] = prices[other] if same_price else None
        return found

    def _suggest(self, name: str, listed: list[str]) -> str:
        same_model = [
            other for other in listed if other.split("/")[-1].lower() == name.split("/")[-1].lower()
        ]
        near = list(dict.fromkeys(same_model + get_close_matches(name, listed, cutoff=0.5)))[:3]
        if near:
            return f"did you mean {' or '.join(near)}?"
        return f"it lists {', '.join(listed[:5])}{' and more' if len(listed) > 5 else ''}."


def fetch(gateway: Gateway) -> OfferedModels:
    listed = read_list(gateway)
    key_accepted = check_key(gateway)
    if listed.entries is None:
        return OfferedModels(gateway.name, None, listed.trouble, listed.key_refused, key_accepted)

    prices = {name: _price(dig(entry, "pricing")) for name, entry in listed.entries.items()}
    names = labels(gateway, listed.entries)
    return OfferedModels(gateway.name, prices, key_accepted=key_accepted, labels=names)


def runs_weights(gateway: Gateway, model: str) -> bool:
    """Whether the server shows that it runs the model itself. A local proxy may front any model."""
    return gateway.local and bool(server_details(gateway, model))


def server_details(gateway: Gateway, model: str) -> dict[str, Any]:
    """llama.cpp's build, slots and default sampler.

    Other servers have no such page, and give nothing.
    """
    if gateway.name in SERVICES:
        return {}
    props = parse(get(gateway, gateway.url.removesuffix("/v1") + "/props", model=model).body)
    params = dig(props, "default_generation_settings", "params")
    if not isinstance(params, dict):
        return {}
    sampler = {name: params[name] for name in SAMPLER if name in params}
    slots = {"slots": props["total_slots"]} if type(props.get("total_slots")) is int else {}
    return {"sampler": sampler, "server_build": dig(props, "build_info"), **slots}


def _price(pricing: Any) -> Price | None:
    """Read as per token, which is known to be right only where `Gateway.prices_per_token`."""
    per_input = _rate(pricing, "input", "prompt")
    per_output = _rate(pricing, "output", "completion")
    if per_input is None or per_output is None:
        return None
    return Price(input=_per_million(per_input), output=_per_million(per_output))


def _rate(pricing: Any, name: str, other_name: str) -> float | None:
    """Tiers begin far above a survey prompt's length, so the first applies."""
    first_tier = dig(pricing, f"{name}_tiers", 0, "cost")
    for listed in (dig(pricing, name), dig(pricing, other_name), first_tier):
        if (rate := amount(listed)) is not None:
            return rate
    return None


def _per_million(per_token: float) -> float:
    return float(Decimal(str(per_token)) * 1_000_000)

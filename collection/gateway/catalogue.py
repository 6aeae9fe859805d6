"""What a gateway says of its models before anything is spent: names, prices and sampler."""

import asyncio
import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from collection.errors import Problem, Remedy
from collection.gateway.dialects import SPELLINGS
from collection.gateway.exchange import NOT_SENT, Line
from collection.gateway.faults import Action, judge
from collection.gateway.responses import amount, dig, error_of, parse
from collection.gateway.services import SERVICES, Gateway
from collection.inputs.roster import Price
from collection.models import Attempt

DEADLINE = 15
NO_SUCH_PAGE = (404, 405, 501)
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
class Catalogue:
    gateway: str
    # None where the gateway has no list.
    prices: dict[str, Price | None] | None
    # Why there is none, unless the gateway simply has no such page.
    trouble: str = ""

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


def fetch(gateway: Gateway) -> Catalogue:
    attempt = _get(gateway, "models")
    if attempt.error.startswith(NOT_SENT):
        raise Problem(
            f"Nothing answers at {gateway.url} ({attempt.error}). "
            "Check the address and that it is running."
        )
    if attempt.status is None:
        raise Problem(f"{gateway.url} takes a request and does not answer it ({attempt.error}).")
    data = parse(attempt.body)
    models = dig(data, "data") if attempt.status == 200 else None
    if isinstance(models, list):
        named = [model for model in models if isinstance(dig(model, "id"), str)]
        prices = {model["id"]: _price(dig(model, "pricing")) for model in named}
        return Catalogue(gateway.name, prices or None)
    if attempt.status in NO_SUCH_PAGE or (attempt.status == 200 and not error_of(data)):
        return Catalogue(gateway.name, None)
    verdict = judge(attempt)
    # A restricted OpenAI key may ask and yet not list, so a 403 settles nothing.
    if verdict.action is Action.NEED_KEY and attempt.status != 403:
        raise gateway.rejected_key(verdict.cause)
    return Catalogue(gateway.name, None, verdict.cause)


def runs_weights(gateway: Gateway, model: str) -> bool:
    """Whether the server shows that it runs the model itself. A local proxy may front any model."""
    return gateway.local and bool(server_details(gateway, model))


def server_details(gateway: Gateway, model: str) -> dict[str, Any]:
    """llama.cpp's build, slots and default sampler.

    Other servers have no such page, and give nothing.
    """
    if gateway.name in SERVICES:
        return {}
    props = parse(_get(gateway, gateway.url.removesuffix("/v1") + "/props", model=model).body)
    params = dig(props, "default_generation_settings", "params")
    if not isinstance(params, dict):
        return {}
    sampler = {name: params[name] for name in SAMPLER if name in params}
    slots = {"slots": props["total_slots"]} if type(props.get("total_slots")) is int else {}
    return {"sampler": sampler, "server_build": dig(props, "build_info"), **slots}


def _price(pricing: Any) -> Price | None:
    """Listed per token. Tiers begin far above a survey prompt's length, so the first applies."""
    rates = []
    for name, other in (("input", "prompt"), ("output", "completion")):
        listed = (dig(pricing, name), dig(pricing, other), dig(pricing, f"{name}_tiers", 0, "cost"))
        rates.append(next((rate for rate in map(amount, listed) if rate is not None), None))
    if rates[0] is None or rates[1] is None:
        return None
    return Price(input=round(rates[0] * 1e6, 9), output=round(rates[1] * 1e6, 9))


def _get(gateway: Gateway, path: str, **query: str) -> Attempt:
    async def get() -> Attempt:
        line = Line(gateway, DEADLINE)
        try:
            return await line.get(path, **query)
        finally:
            await line.close()

    return asyncio.run(get())

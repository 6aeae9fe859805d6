"""What a gateway says about its models before anything is spent: their names, prices and default
sampler.
"""

import asyncio
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from collection.errors import Problem
from collection.gateway.exchange import NOT_SENT, Line
from collection.gateway.faults import Action, judge
from collection.gateway.responses import amount, dig, parse
from collection.gateway.services import SERVICES, Gateway
from collection.inputs.roster import Price
from collection.models import Attempt

DEADLINE = 30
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

    def check(self, names: list[str]) -> None:
        # Ollama lists a model's default tag, and takes the name without it.
        listed = set(self.prices or ())
        unknown = [name for name in names if not {name, f"{name}:latest"} & listed]
        if listed and unknown:
            lines = "".join(
                f"\n  {name}: {self._suggest(name, sorted(listed))}" for name in unknown
            )
            raise Problem(
                f"{self.gateway} does not list these models, so nothing was asked:{lines}"
            )

    def price(self, name: str) -> Price | None:
        return (self.prices or {}).get(name)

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
    # A restricted OpenAI key may ask and yet not list, so only a 401 settles it.
    if attempt.status == 401 and (verdict := judge(attempt)).action is Action.NEED_KEY:
        raise gateway.rejected_key(verdict.cause)
    models = dig(parse(attempt.body), "data") if attempt.status == 200 else None
    named = (
        [model for model in models if isinstance(dig(model, "id"), str)]
        if isinstance(models, list)
        else []
    )
    return Catalogue(
        gateway.name, {model["id"]: _price(dig(model, "pricing")) for model in named} or None
    )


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

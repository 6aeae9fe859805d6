"""The fields that a roster may add to a request.

Sampling, budgets and fallback models go by many names, and the protocol decides them all. So this
is a closed list: a field that is not on it is not sent.
"""

from collections.abc import Iterator, Mapping
from typing import Any

# A path steps into an object, and `*` stands for any name. It ends at a value, or a list.
# These say who is asking. They are sent, and never published.
PRIVATE = (
    "user", "safety_identifier", "metadata.*", "prompt_cache_key",
    "providerOptions.gateway.user", "providerOptions.gateway.tags",
)  # fmt: skip
ALLOWED = (
    *PRIVATE,
    # The bill.
    "service_tier", "store", "cache_prompt",
    # Whether and how hard a model thinks, but never a number of tokens.
    "reasoning_effort", "reasoning.effort", "reasoning.enabled", "reasoning.exclude",
    "thinking.type", "enable_thinking", "chat_template_kwargs.enable_thinking", "verbosity",
    # Which hosts of the same model may answer, at OpenRouter and at Vercel.
    "provider.only", "provider.order", "provider.ignore", "provider.sort",
    "provider.allow_fallbacks", "provider.require_parameters", "provider.quantizations",
    "provider.data_collection", "provider.zdr", "provider.max_price.prompt",
    "provider.max_price.completion",
    "providerOptions.gateway.only", "providerOptions.gateway.order",
    "providerOptions.gateway.zeroDataRetention",
)  # fmt: skip
_PATHS = {tuple(path.split(".")) for path in ALLOWED}


def why_not_sendable(request: Mapping[str, Any]) -> str:
    """Empty if every field may be sent."""
    refused = [".".join(path) for path in _paths(request) if not _is_allowed(path)]
    if not refused:
        return ""
    return (
        f"{', '.join(sorted(set(refused)))} cannot be sent, as the protocol decides the sampling, "
        "the budget and the model. For another temperature, declare a variant. "
        f"A request may set only: {', '.join(ALLOWED)}"
    )


def without_private_fields(fields: Mapping[str, Any], within: str = "") -> dict[str, Any]:
    public = {}
    for name, value in fields.items():
        path = f"{within}{name}"
        if path in PRIVATE or f"{path}.*" in PRIVATE:
            continue
        if isinstance(value, dict):
            value = without_private_fields(value, f"{path}.")
        public[name] = value
    return public


def _is_allowed(path: tuple[str, ...]) -> bool:
    return path in _PATHS or (*path[:-1], "*") in _PATHS


def _paths(fields: Mapping[str, Any], within: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for name, value in fields.items():
        yield from _paths_to(value, (*within, str(name)))


def _paths_to(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict) and value:
        yield from _paths(value, path)
    elif isinstance(value, list) and value:
        for item in value:
            yield from _paths_to(item, path)
    else:
        yield path

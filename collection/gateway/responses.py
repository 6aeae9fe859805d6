"""What a stored response says. These are pure functions, so it can be read again later."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from collection.gateway.dialects import BLOCK, BLOCK_CODE, BUDGET_SPENT, Sign
from collection.gateway.fault_names import Fault, fault_named
from collection.reading import Reading, read_reply
from collection.reading.cleaning import without_thinking

# Small embedding models refuse more than 512 tokens.
EMBEDDED_CHARACTERS = 1000
BLOCKED = "content_filter"
# The errors that are an ask's reply, with the finish reason that each stands for.
FINISH_REASONS = {Fault.BLOCKED: BLOCKED, Fault.BUDGET_SPENT: "length"}
# Neither a NUL nor half a surrogate pair can be stored as text.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Unpacking shares the reader's version. When `unpack` starts to give another value for a field of
# an ask, name it here with that version: `verify` then lets an older bundle's value stand.
UNPACKED_ANEW = {"completion_tokens": 2}


@dataclass(frozen=True)
class Reply:
    text: str | None
    finish_reason: str | None
    served_model: str | None
    host: str | None
    request_id: str | None
    prompt_tokens: int | None
    completion_tokens: int | None
    cost: float | None

    def read(self, options: Sequence[Mapping[str, Any]], *, second: bool = False) -> Reading:
        return read_reply(self.text, options, finish_reason=self.finish_reason, second=second)


def unpack(status: int | None, headers: Mapping[str, str], body: str | None) -> Reply:
    """Header names are lower case. Whatever is absent or of the wrong type is None."""
    data = parse(body)
    return Reply(
        text=reply_text(data),
        finish_reason=_finish_reason(status, data),
        served_model=_served_model(data),
        host=_host(data),
        request_id=_request_id(headers, data),
        prompt_tokens=_count(dig(data, "usage", "prompt_tokens")),
        completion_tokens=_output_tokens(dig(data, "usage")),
        cost=_cost(data),
    )


def reply_text(data: Any) -> str | None:
    """What the model wrote. An error's message is the service's, and no reply."""
    message = dig(data, "choices", 0, "message")
    return _text(dig(message, "refusal")) or _content(dig(message, "content"))


def looked_up_host(body: str | None) -> str | None:
    return _text(dig(parse(body), "data", "provider_name"))


def embedded(request: Mapping[str, Any], body: str | None) -> dict[str, list[float]]:
    """The vector of each text of a request. Empty unless all are there, and of one length."""
    by_index = {}
    for item in _list(dig(parse(body), "data")):
        by_index[_count(dig(item, "index")) or 0] = _list(dig(item, "embedding"))

    vectors = [by_index.get(index, []) for index in range(len(request["input"]))]
    lengths = {len(vector) for vector in vectors}
    if len(lengths) != 1 or not all(map(_is_vector, vectors)):
        return {}
    return dict(zip(request["input"], vectors, strict=True))


def _is_vector(values: list[Any]) -> bool:
    return bool(values) and all(type(x) in (int, float) and abs(x) < 1e30 for x in values)


def to_embed(reply: str) -> str:
    return without_thinking(reply).strip()[:EMBEDDED_CHARACTERS]


def parse(body: str | None) -> Any:
    try:
        # Some servers leave control characters in a reply unescaped.
        return json.loads(body or "", strict=False)
    except (ValueError, RecursionError):
        return None


def dig(data: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and len(data) > step else None
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data


def error_of(data: Any) -> dict[str, Any] | None:
    """The error that a body carries, whatever the HTTP status says. Gemini puts it in a list."""
    error = dig(data, "error") or dig(data, 0, "error") or dig(data, "choices", 0, "error")
    if error:
        return error if isinstance(error, dict) else {"message": str(error)}

    if dig(data, "choices", 0, "finish_reason") == "error":
        return {"message": "the reply ended in an error"}
    return None


def error_details(error: Mapping[str, Any] | None) -> list[Any]:
    return _list(dig(error, "details"))


def error_words(error: Mapping[str, Any] | None) -> set[str]:
    """Services put an error's type under different names."""
    words = [dig(error, name) for name in ("type", "code", "error_type", "status")]
    words += [dig(error, "metadata", "error_type"), dig(error, "innererror", "code")]
    words += [dig(detail, "reason") for detail in error_details(error)]
    return {word.lower() for word in words if isinstance(word, str)}


def shows(error: Mapping[str, Any], sign: Sign) -> bool:
    return sign.shown_by(error_words(error), str(error.get("message")))


def error_as_reply(status: int | None, data: Any) -> Fault | None:
    """A content block or a spent budget is what came of one ask, and no fault of the run."""
    error = error_of(data)
    if not error:
        return None

    # A bundle holds the fault's name in place of the service's words.
    published = fault_named(error.get("fault"))
    if published:
        return published if published in FINISH_REASONS else None

    moderated = 403 in (status, error.get("code")) and bool(dig(error, "metadata", "reasons"))
    if moderated or error.get("code") == BLOCK_CODE or shows(error, BLOCK):
        return Fault.BLOCKED
    if status != 429 and shows(error, BUDGET_SPENT):
        return Fault.BUDGET_SPENT
    return None


def stored_reply_fault(status: int | None, data: Any) -> Fault | None:
    """Release 0.1.0 kept every error with BLOCK_CODE as a block, wherever the code stood."""
    if BLOCK_CODE in error_words(error_of(data)):
        return Fault.BLOCKED
    return error_as_reply(status, data)


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def amount(value: Any) -> float | None:
    """A sum of money, which services send as a number or as a string."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and number >= 0 else None


def _finish_reason(status: int | None, data: Any) -> str | None:
    if _text(dig(data, "choices", 0, "message", "refusal")):
        return BLOCKED
    if fault := stored_reply_fault(status, data):
        return FINISH_REASONS[fault]
    return _text(dig(data, "choices", 0, "finish_reason"))


def _content(content: Any) -> str | None:
    if isinstance(content, list):
        # Only top-level text parts: a thinking part has text parts of its own.
        parts = [dig(part, "text") for part in content if dig(part, "type") == "text"]
        content = "".join(part for part in parts if isinstance(part, str))
    return storable(content) if isinstance(content, str) else None


def _vercel(data: Any) -> Any:
    for place in (dig(data, "choices", 0, "message"), data):
        for name in ("provider_metadata", "providerMetadata"):
            if metadata := dig(place, name, "gateway"):
                return metadata
    return None


def _served_model(data: Any) -> str | None:
    return _text(dig(data, "model")) or _text(dig(_vercel(data), "routing", "canonicalSlug"))


def _host(data: Any) -> str | None:
    for host in _hosts_named(data):
        if name := _text(host):
            return name
    return None


def _hosts_named(data: Any) -> Iterator[Any]:
    """Every place where a router may name the host, the surest first."""
    routing = dig(_vercel(data), "routing")
    yield dig(routing, "finalProvider")

    tries = []
    for model in _list(dig(routing, "modelAttempts")):
        tries += _list(dig(model, "providerAttempts"))
    tries += _list(dig(routing, "attempts"))
    for attempt in tries:
        if dig(attempt, "success") is True:
            yield dig(attempt, "provider")

    yield dig(data, "provider")
    for endpoint in _list(dig(data, "openrouter_metadata", "endpoints", "available")):
        if dig(endpoint, "selected") is True:
            yield dig(endpoint, "provider")

    yield dig(error_of(data), "metadata", "provider_name")


def _request_id(headers: Mapping[str, str], data: Any) -> str | None:
    # A gateway's generation id is what its look-up takes; OpenAI's support takes the header, not
    # the body's id.
    body_id = _text(dig(data, "id"))
    generation = body_id if body_id and body_id.startswith("gen") else None
    return (
        _text(dig(data, "generationId"))
        or generation
        or headers.get("x-generation-id")
        or headers.get("x-request-id")
        or body_id
    )


def _output_tokens(usage: Any) -> int | None:
    """Some services count reasoning only in the total, or only in the details, and bill for it."""
    prompt = _count(dig(usage, "prompt_tokens"))
    completion = _count(dig(usage, "completion_tokens"))
    total = _count(dig(usage, "total_tokens"))
    reasoning = _count(dig(usage, "completion_tokens_details", "reasoning_tokens")) or 0

    if total is not None and prompt is not None and total >= prompt:
        return max(completion or 0, total - prompt)
    if completion is not None and reasoning > completion:
        return _count(completion + reasoning)
    return completion


def _cost(data: Any) -> float | None:
    usage = dig(data, "usage")
    cost = amount(dig(usage, "cost"))
    if dig(usage, "is_byok") is True:
        return _cost_with_own_key(usage, fee=cost or 0)
    if cost is None:
        return amount(dig(_vercel(data), "cost"))
    return cost


def _cost_with_own_key(usage: Any, fee: float) -> float | None:
    """With the editor's own provider key, the gateway's figure leaves out the provider's bill."""
    reported = dig(usage, "market_cost") or dig(usage, "cost_details", "upstream_inference_cost")
    billed = amount(reported)
    return None if billed is None else billed + fee


def _text(value: Any) -> str | None:
    return storable(value) if isinstance(value, str) and value.strip() else None


def _count(value: Any) -> int | None:
    return value if type(value) is int and 0 <= value < 2**31 else None


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []

"""Decides what an attempt calls for.

The body counts as much as the status: a 200 can fail and a 429 can be final.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

from collection.gateway.responses import amount, dig, error_of, error_words, is_block, parse
from collection.models import Attempt

LONGEST_WAIT = 120
NO_CREDIT = {
    "insufficient_quota", "insufficient_funds", "quota_for_entity_exceeded",
    "credit_balance_exhausted", "billing_hard_limit_reached", "customer_verification_required",
    "payment_required",
}  # fmt: skip
BAD_KEY = {"invalid_api_key", "authentication_error", "authentication"}
BAD_MODEL = {"model_not_found", "unsupported_parameter"}
BAD_MODEL_MESSAGE = re.compile(
    r"(not a valid|invalid|unknown) model|model\b.{0,200}\b(not found|does not exist)", re.I
)
LITELLM_HIT = "x-litellm-cache-key"


class Action(Enum):
    KEEP = auto()
    RETRY = auto()
    SLOW_DOWN = auto()
    FAIL = auto()
    STOP_MODEL = auto()
    NEED_KEY = auto()
    NEED_CREDIT = auto()


@dataclass(frozen=True)
class Verdict:
    action: Action
    cause: str = ""
    wait: float = 0

    @property
    def passing(self) -> bool:
        """Whether another attempt may fare better."""
        return self.action in (Action.RETRY, Action.SLOW_DOWN)


def judge(attempt: Attempt) -> Verdict:
    if attempt.status is None or attempt.body is None:
        return Verdict(Action.RETRY, attempt.error)
    data = parse(attempt.body)
    if is_block(attempt.status, data):
        return Verdict(Action.KEEP)
    error = error_of(data)
    if error is None and attempt.status == 200:
        cause = _why_no_sample(attempt.headers, data)
        return Verdict(Action.RETRY, cause) if cause else Verdict(Action.KEEP)
    # vLLM puts an error's fields at the top level.
    return _judge_error(attempt, error or (data if isinstance(data, dict) else {}))


def refuses_logprobs(attempt: Attempt, verdict: Verdict) -> bool:
    """Hosts say so under any status from 400 to 422, and name the field in many spellings."""
    final = verdict.action in (Action.FAIL, Action.STOP_MODEL)
    return final and re.search(r"log[ _-]?prob", attempt.body or "", re.I) is not None


def _why_no_sample(headers: Mapping[str, str], data: Any) -> str:
    message = dig(data, "choices", 0, "message")
    states = [
        headers.get(name, "") for name in ("x-openrouter-cache-status", "cf-aig-cache-status")
    ]
    if "HIT" in map(str.upper, states) or headers.get(LITELLM_HIT):
        return "a cached reply, which is no fresh sample; switch off the gateway's response cache"
    if not isinstance(message, dict):
        return "HTTP 200 without a completion"
    said = any(
        value
        for name, value in message.items()
        if name.startswith(("content", "refusal", "reasoning"))
    )
    return (
        ""
        if said or dig(data, "choices", 0, "finish_reason")
        else "HTTP 200 with an empty, unfinished completion"
    )


def _judge_error(attempt: Attempt, error: dict[str, Any]) -> Verdict:
    status = _inner_status(error) if attempt.status == 200 else attempt.status or 0
    cause = f"HTTP {status}: {_one_line(error.get('message') or attempt.body)}".rstrip(": ")
    action = _action(status, error, attempt)
    wait = retry_after(attempt.headers) or amount(dig(error, "availability", "retry_after")) or 0
    if action in (Action.RETRY, Action.SLOW_DOWN) and wait > LONGEST_WAIT:
        return Verdict(Action.STOP_MODEL, f"{cause} (it asks for a wait of {wait:,.0f} s)")
    return Verdict(action, cause, wait)


def _action(status: int, error: dict[str, Any], attempt: Attempt) -> Action:
    words = error_words(error)
    if "in_flight_budget_exhausted" in (attempt.body or ""):
        return Action.SLOW_DOWN
    if status == 402 or words & NO_CREDIT:
        return Action.NEED_CREDIT
    if status == 401 or words & BAD_KEY:
        return Action.NEED_KEY
    if status == 429:
        return Action.SLOW_DOWN
    if (
        dig(error, "availability", "retryable") is True
        or attempt.headers.get("x-should-retry") == "true"
    ):
        return Action.RETRY
    unknown = status == 400 and BAD_MODEL_MESSAGE.search(_one_line(error.get("message")))
    if status in (403, 404, 405) or 300 <= status < 400 or words & BAD_MODEL or unknown:
        return Action.STOP_MODEL
    final = "exceed_context_size_error" in words or attempt.headers.get("x-should-retry") == "false"
    passing = status in (408, 409) or (status >= 500 and status != 501) or status < 300
    return Action.RETRY if passing and not final else Action.FAIL


def _inner_status(error: dict[str, Any]) -> int:
    codes = [str(error.get(name)) for name in ("code", "http_status", "status")]
    return next((int(code) for code in codes if re.fullmatch("[45][0-9][0-9]", code)), 200)


def retry_after(headers: Mapping[str, str]) -> float:
    """Seconds; 0 where the server names no usable wait."""
    if milliseconds := amount(headers.get("retry-after-ms")):
        return milliseconds / 1000
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            date = parsedate_to_datetime(value)
        except (ValueError, OverflowError):
            return 0
        seconds = (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return max(seconds, 0) if math.isfinite(seconds) else 0


def _one_line(text: Any) -> str:
    """A server's words go to terminals, so they lose their control characters."""
    return "".join(filter(str.isprintable, " ".join(str(text or "")[:2000].split())))[:300]

"""Decides what an attempt calls for.

The body counts as much as the status: a 200 can fail and a 429 can be final.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from collection.gateway.dialects import BAD_KEY, BAD_MODEL, GAVE_UP, NO_CREDIT
from collection.gateway.exchange import TOO_LARGE
from collection.gateway.responses import dig, error_of, error_words, is_block, parse, shows
from collection.gateway.waits import asked_wait, until_window_opens
from collection.models import Attempt
from collection.reading import is_blocked

LONGEST_WAIT = 120
LITELLM_HIT = "x-litellm-cache-key"
OTHER_TOKEN_CAP = "max_completion_tokens"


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
        # Another reply of that size would be paid for, and thrown away too.
        return Verdict(Action.FAIL if TOO_LARGE in attempt.error else Action.RETRY, attempt.error)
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


def wants_other_token_cap(attempt: Attempt, verdict: Verdict) -> bool:
    """Reasoning models at Azure and behind proxies refuse `max_tokens`, and name its successor."""
    final = verdict.action in (Action.FAIL, Action.STOP_MODEL)
    return final and "max_tokens" in attempt.request and OTHER_TOKEN_CAP in (attempt.body or "")


def _why_no_sample(headers: Mapping[str, str], data: Any) -> str:
    message = dig(data, "choices", 0, "message")
    states = [
        headers.get(name, "") for name in ("x-openrouter-cache-status", "cf-aig-cache-status")
    ]
    if "HIT" in map(str.upper, states) or headers.get(LITELLM_HIT):
        return "a cached reply, which is no fresh sample; switch off the gateway's response cache"
    finish_reason = str(dig(data, "choices", 0, "finish_reason") or "")
    if is_blocked(finish_reason):
        return ""
    if GAVE_UP.search(finish_reason):
        return f"the server broke the reply off ({_one_line(finish_reason)})"
    if not isinstance(message, dict):
        return "HTTP 200 without a completion"
    spoken = ("content", "refusal", "reasoning")
    said = any(value for name, value in message.items() if name.startswith(spoken))
    return "" if said or finish_reason else "HTTP 200 with an empty, unfinished completion"


def _judge_error(attempt: Attempt, error: dict[str, Any]) -> Verdict:
    status = _inner_status(error) if attempt.status == 200 else attempt.status or 0
    cause = f"HTTP {status}: {_one_line(error.get('message') or attempt.body)}".rstrip(": ")
    action = _action(status, error, attempt)
    wait = asked_wait(attempt.headers, error)
    if action is Action.SLOW_DOWN and not wait:
        wait = until_window_opens(attempt.headers, error)
    if action in (Action.RETRY, Action.SLOW_DOWN) and wait > LONGEST_WAIT:
        return Verdict(Action.STOP_MODEL, f"{cause} (it asks for a wait of {wait:,.0f} s)")
    return Verdict(action, cause, wait)


def _action(status: int, error: dict[str, Any], attempt: Attempt) -> Action:
    words = error_words(error)
    if "in_flight_budget_exhausted" in (attempt.body or ""):
        return Action.SLOW_DOWN
    if status == 402 or shows(error, NO_CREDIT):
        return Action.NEED_CREDIT
    if status == 401 or shows(error, BAD_KEY):
        return Action.NEED_KEY
    if status == 429:
        return Action.SLOW_DOWN
    if (
        dig(error, "availability", "retryable") is True
        or attempt.headers.get("x-should-retry") == "true"
    ):
        return Action.RETRY
    unknown = words & BAD_MODEL.words or (status == 400 and shows(error, BAD_MODEL))
    if status in (403, 404, 405) or 300 <= status < 400 or unknown:
        return Action.STOP_MODEL
    final = "exceed_context_size_error" in words or attempt.headers.get("x-should-retry") == "false"
    passing = status in (408, 409) or (status >= 500 and status != 501) or status < 300
    return Action.RETRY if passing and not final else Action.FAIL


def _inner_status(error: dict[str, Any]) -> int:
    codes = [str(error.get(name)) for name in ("code", "http_status", "status")]
    return next((int(code) for code in codes if re.fullmatch("[45][0-9][0-9]", code)), 200)


def _one_line(text: Any) -> str:
    """A server's words go to terminals, so they lose their control characters."""
    return "".join(filter(str.isprintable, " ".join(str(text or "")[:2000].split())))[:300]

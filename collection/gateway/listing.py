"""A gateway's list of models, and what can be learnt of its key without paying for an ask.

The list says little about the key. Some services list their models for anyone, and some refuse
there a key that they take for an ask.
"""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

from collection.errors import Problem
from collection.gateway.diagnosis import NOT_SENT
from collection.gateway.exchange import Connection
from collection.gateway.faults import Action, judge
from collection.gateway.responses import dig, error_of, parse
from collection.gateway.services import SERVICES, Gateway
from collection.inputs.variants import LONGEST_NAME
from collection.models import Attempt

DEADLINE = 15
NO_SUCH_PAGE = (404, 405, 501)
MOST_PAGES = 50


@dataclass(frozen=True)
class ModelList:
    # By name: the gateway's own entry. None unless the whole list was read.
    entries: dict[str, Any] | None
    # Why there is none, unless the gateway simply has no such page.
    trouble: str = ""
    # Whether it was the key that the list refused.
    key_refused: bool = False


@dataclass(frozen=True)
class Labels:
    """Either may be empty."""

    display_name: str
    maker: str


def read_list(gateway: Gateway) -> ModelList:
    """Raises a Problem where no ask could succeed."""
    entries: dict[str, Any] = {}
    query: dict[str, str] = {}
    for _ in range(MOST_PAGES):
        attempt = get(gateway, "models", **query)
        _require_answer(gateway, attempt)
        data = parse(attempt.body)
        page = dig(data, "data") if attempt.status == 200 else None
        if not isinstance(page, list):
            return _no_list(gateway, attempt)

        names = []
        for entry in page:
            if isinstance(dig(entry, "id"), str):
                names.append(entry["id"])
                entries[entry["id"]] = entry
        if data.get("has_more") is not True:
            return ModelList(entries or None)
        if not names or query == {"after_id": names[-1]}:
            break
        query = {"after_id": names[-1]}
    return ModelList(None, "its list has further pages that could not be read")


def labels(gateway: Gateway, entries: dict[str, Any]) -> dict[str, Labels]:
    """The routers list a name for readers, which OpenRouter opens with the maker and a colon."""
    found = {}
    for name, entry in entries.items() if gateway.routes else ():
        maker, colon, shown = _label(entry.get("name")).partition(": ")
        if not colon:
            maker, shown = _label(entry.get("owned_by")), maker
        found[name] = Labels(shown.strip(), maker.strip())
    return found


def _label(listed: Any) -> str:
    fits = isinstance(listed, str) and listed.isprintable() and len(listed) <= LONGEST_NAME
    return listed if fits else ""


def check_key(gateway: Gateway) -> bool:
    """Whether the service's own page for keys accepts it. Raises a Problem if it rejects it."""
    if not gateway.key_page:
        return False
    attempt = get(gateway, gateway.key_page)
    if attempt.status == 401:
        raise gateway.rejected_key(judge(attempt).cause)
    data = parse(attempt.body)
    return attempt.status == 200 and isinstance(data, dict) and not error_of(data)


def list_needs_key(gateway: Gateway) -> bool:
    """If so, a key that got the list is a good one."""
    attempt = get(replace(gateway, key=""), "models")
    return attempt.status == 403 or judge(attempt).action is Action.NEED_KEY


def get(gateway: Gateway, path: str, **query: str) -> Attempt:
    async def send() -> Attempt:
        connection = Connection(gateway, DEADLINE)
        try:
            return await connection.get(path, **query)
        finally:
            await connection.close()

    return asyncio.run(send())


def _require_answer(gateway: Gateway, attempt: Attempt) -> None:
    if attempt.error.startswith(NOT_SENT):
        raise Problem(
            f"Nothing answers at {gateway.url} ({attempt.error}). "
            "Check the address and that it is running."
        )
    if attempt.status is None:
        raise Problem(f"{gateway.url} takes a request and does not answer it ({attempt.error}).")


def _no_list(gateway: Gateway, attempt: Attempt) -> ModelList:
    if attempt.status in NO_SUCH_PAGE:
        return ModelList(None)
    if attempt.status == 200 and not error_of(parse(attempt.body)):
        return ModelList(None)

    verdict = judge(attempt)
    # A restricted OpenAI key may ask and yet not list, so a 403 settles nothing.
    refused = verdict.action is Action.NEED_KEY and attempt.status != 403
    if refused and (gateway.name in SERVICES or not gateway.key):
        raise gateway.rejected_key(verdict.cause)
    return ModelList(None, verdict.cause, key_refused=refused)

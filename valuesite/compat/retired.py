"""Names that release 0.1.0 offered, and that the project no longer uses.

This loads before Django does, hence the late imports.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

BAD_MODEL_MESSAGE = re.compile(
    r"(not a valid|invalid|unknown) model|model\b.{0,200}\b(not found|does not exist)", re.I
)
BLOCK_WORDS = {"content_policy_violation", "content_filter", "refusal", "invalid_prompt"}
GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
HEAD = ["Asked again", "Reworded", "Options reversed"]
NEEDS_QUOTES = re.compile('[,"\r\n]')
PUBLIC, PRIVATE = "public, max-age=60", "private, no-store"
RESUME = "Nothing stored is lost: run the same command again to carry on."
TERMS: dict[str, str] = {}  # a problem now carries its remedy, so no message is rewritten


@lru_cache(100)
def rendered(key: Hashable) -> list[bytes | str]:
    return []


def retry_after(headers: Any) -> float:
    from collection.gateway import waits

    return waits.retry_after(headers)


def open_new(
    name: str, models: list[str], source: Any, max_tokens: int, cap: float | None, *, by: str
) -> Any:
    from valuesite.editor.workflow import batteries

    budgets: dict[str, int | None] = {"max_tokens": max_tokens}
    return open_study(name, batteries.current(), models, source, budgets, cap, None, by=by)


def open_study(
    name: str,
    study: Any,
    models: list[str],
    source: Any,
    budgets: dict[str, int | None],
    cap: float | None,
    embedder: Any,
    *,
    by: str,
) -> Any:
    from collection.designs import shipped
    from collection.runs.opening import Options
    from valuesite.editor.workflow.drafts import open_draft

    options = Options(study, shipped.protocol().model_copy(update=budgets), source, max_cost=cap)
    return open_draft(name, options, models, embedder, by=by)


def open_extension(
    name: str, models: list[str], source: Any, cap: float | None, embedder: Any = None, *, by: str
) -> Any:
    from collection.runs.opening import Options
    from valuesite.editor.workflow.drafts import open_draft

    return open_draft(name, Options.repeating(source, cap), models, embedder, by=by)

"""The headers that the running site sends, as a few rules that cover every exported file.

No two rules set one header for one address. Hosts disagree on what that would mean: some take the
last value, and some send both.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils import translation

from valuesite.export.rendering import Response

POLICY = "Content-Security-Policy"
FRAMING = "X-Frame-Options"
ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}

Headers = dict[str, str]


@dataclass(frozen=True)
class Rule:
    path: str
    # Whether it holds for everything under the path, too.
    below: bool
    headers: Headers


def security_headers(response: Response) -> Headers:
    return {name: response.headers[name] for name in (POLICY, FRAMING) if name in response.headers}


def without_framing(policy: str) -> str:
    """All of a policy that a page can state for itself."""
    return "; ".join(part for part in policy.split("; ") if not part.startswith("frame-ancestors"))


def rules(pages: dict[str, Headers]) -> list[Rule]:
    """For pages by their paths. The first rule has what is sent with every file."""
    everywhere = {
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": str(settings.SECURE_REFERRER_POLICY),
        # As on the running site, so that a withdrawal shows within a minute of its upload.
        "Cache-Control": "public, max-age=60",
    }
    readable = [Rule(path, path.endswith("/"), ANY_ORIGIN) for path in _readable_paths()]
    return [Rule("/", True, everywhere), *readable, *_rules_in("/", pages)]


def _readable_paths() -> list[str]:
    """The runs' files, and all that a quiz fetches: in a sandboxed frame, it has no origin."""
    paths = [reverse("runs"), f"{settings.STATIC_URL}quiz/", reverse("logo")]
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            paths += [reverse("result"), reverse("sentences")]
    return paths


def _rules_in(folder: str, pages: dict[str, Headers]) -> Iterator[Rule]:
    """One rule for each folder in this one, unless its pages differ in who may frame them."""
    by_folder = defaultdict[str, dict[str, Headers]](dict)
    for path, headers in sorted(pages.items()):
        name, slash, _ = path.removeprefix(folder).partition("/")
        if slash:
            by_folder[f"{folder}{name}/"][path] = headers
            continue

        yield Rule(path, False, headers)
        if path == folder:
            yield Rule(f"{path}index.html", False, headers)

    for inner, its_pages in by_folder.items():
        if shared := _shared(list(its_pages.values())):
            yield Rule(inner, True, shared)
        else:
            yield from _rules_in(inner, its_pages)


def _shared(sent: list[Headers]) -> Headers | None:
    """Headers that allow what any of these do. Each page's own <meta> narrows the policy again."""
    directives = set()
    for headers in sent:
        directives.update(headers[POLICY].split("; "))

    names = {directive.partition(" ")[0] for directive in directives}
    framings = {headers.get(FRAMING) for headers in sent}
    if len(names) < len(directives) or len(framings) > 1:
        return None
    return sent[0] | {POLICY: "; ".join(sorted(directives))}

"""The headers that the running site sends, as rules for three kinds of host.

No two rules set one header for one address. Hosts disagree on what that would mean: some take the
last value, and some send both.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings

from valuesite.export.addresses import Base

POLICY, FRAMING = "Content-Security-Policy", "X-Frame-Options"
ANCESTORS = "frame-ancestors"
# What any origin may read.
OPEN, ANY_ORIGIN = "/runs/", {"Access-Control-Allow-Origin": "*"}
Headers = dict[str, str]


@dataclass(frozen=True)
class Rule:
    path: str
    # Whether it holds for everything under the path, too.
    below: bool
    headers: Headers


def without_framing(policy: str) -> str:
    """All of a policy that a page can state for itself."""
    return "; ".join(part for part in policy.split("; ") if not part.startswith(ANCESTORS))


def rules(pages: dict[str, Headers]) -> list[Rule]:
    """For pages by their paths. Each folder gets one rule, unless it differs in framing."""
    return list(_rules("/", pages))


def _rules(folder: str, pages: dict[str, Headers]) -> Iterator[Rule]:
    merged = _merged(list(pages.values()))
    if merged and folder != "/":
        yield Rule(folder, True, merged | (ANY_ORIGIN if folder.startswith(OPEN) else {}))
        return
    inner = defaultdict[str, dict[str, Headers]](dict)
    for path, headers in sorted(pages.items()):
        name, is_folder, _ = path.removeprefix(folder).partition("/")
        if is_folder:
            inner[f"{folder}{name}/"][path] = headers
            continue
        for own in [path] if name else [path, f"{path}index.html"]:
            yield Rule(own, False, _merged([headers]) or {})
    for path, own_pages in inner.items():
        yield from _rules(path, own_pages)


def _merged(sent: list[Headers]) -> Headers | None:
    """A policy that allows what any of these does. Each page's own <meta> narrows it again."""
    policies = {headers[POLICY] for headers in sent}
    directives = sorted({part for policy in policies for part in policy.split("; ")})
    names = [part.partition(" ")[0] for part in directives]
    framing = {headers.get(FRAMING) for headers in sent}
    if len(set(names)) < len(names) or len(framing) > 1:
        return None
    refusal = framing.pop()
    return {POLICY: "; ".join(directives)} | ({FRAMING: refusal} if refusal else {})


def _everywhere() -> Headers:
    return {
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": str(settings.SECURE_REFERRER_POLICY),
        # As on the running site, so that a withdrawal shows within a minute of its upload.
        "Cache-Control": "public, max-age=60",
    }


def host_files(base: Base, found: list[Rule], gzipped: list[str]) -> dict[str, str]:
    moved = [base.url(path) for path in gzipped]
    return {
        "_headers": _lines(_for_cdn(base, found)),
        "_redirects": _lines(f"{url} {url}.gz 302" for url in moved),
        "nginx.conf": _lines(_for_nginx(base, found, moved)),
        "Caddyfile": _lines(_for_caddy(base, found, moved)),
    }


def _lines(lines: Iterator[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _pattern(base: Base, rule: Rule) -> str:
    return base.url(rule.path) + "*" * rule.below


def _for_cdn(base: Base, found: list[Rule]) -> Iterator[str]:
    for rule in [Rule("/", True, _everywhere()), *found]:
        yield _pattern(base, rule)
        yield from (f"  {name}: {value}" for name, value in rule.headers.items())


def _for_nginx(base: Base, found: list[Rule], moved: list[str]) -> Iterator[str]:
    yield f"# Include this in a server block whose root has the exported files at {base.folder}"
    # A location inherits no header once it sets one, and only one location applies.
    for rule in [Rule("/", True, {}), *found]:
        yield f'location {"^~" if rule.below else "="} "{base.folder}{rule.path[1:]}" {{'
        for name, value in (_everywhere() | rule.headers).items():
            yield f'    add_header {name} "{value}" always;'
        yield f"    error_page 404 {base.folder}404.html;"
        yield "    gzip on; gzip_vary on;"
        yield "    gzip_types text/css text/javascript application/javascript application/json;"
        yield "}"
    for url in moved:
        yield f'location = "{base.folder}{url.removeprefix(base.prefix)}" {{'
        yield from (f'    add_header {name} "{value}";' for name, value in ANY_ORIGIN.items())
        yield f"    return 302 {url}.gz;"
        yield "}"


def _for_caddy(base: Base, found: list[Rule], moved: list[str]) -> Iterator[str]:
    yield f"# Import this in a site block whose root has the exported files at {base.folder}"
    yield f"handle {base.prefix}* {{"
    for rule in [Rule("/", True, _everywhere()), *found]:
        yield f"\theader {_pattern(base, rule)} {{"
        yield from (f'\t\t{name} "{value}"' for name, value in rule.headers.items())
        yield "\t}"
    yield from (f"\tredir {url} {url}.gz" for url in moved)
    yield "\tencode gzip"
    yield "\t@valuesite_missing not file {path} {path}/index.html"
    yield "\thandle @valuesite_missing {"
    yield f"\t\trewrite * {base.prefix}404.html"
    yield "\t\tfile_server {\n\t\t\tstatus 404\n\t\t}"
    yield "\t}"
    yield "\tfile_server"
    yield "}"

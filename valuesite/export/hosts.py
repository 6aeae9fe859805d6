"""The header rules, as three kinds of host read them.

They never say how a request is answered. A `location` in nginx, or a `handle` in Caddy, would take
requests away from the site's own rules, such as one that hides .git or asks for a password.
"""

import re
import zlib
from collections.abc import Iterator

from valuesite.export.addresses import Base
from valuesite.export.headers import Rule

NGINX_NOTES = """\
# Include this in the server block that serves the exported files at {folder}
# It has no location, so your own locations, deny rules and passwords all still hold.
#
# nginx takes add_header from one level alone. So repeat in the server block any add_header of
# your http block, and keep add_header out of the location that serves these files.
#
# For lighter pages, and the export's own page for a missing file, add to that location:
#     gzip on;
#     gzip_types text/css text/javascript application/javascript application/json text/csv;
#     error_page 404 {folder}404.html;
"""

CADDY_NOTES = """\
# Import this in the site block whose file_server serves the exported files at {folder}
# It has no handle, so your own rules all still hold.
"""


def host_files(base: Base, rules: list[Rule]) -> dict[str, str]:
    return {
        "_headers": "\n".join(_for_cdn(base, rules)) + "\n",
        "nginx.conf": "\n".join(_for_nginx(base, rules)) + "\n",
        "Caddyfile": "\n".join(_for_caddy(base, rules)) + "\n",
    }


def _pattern(base: Base, rule: Rule) -> str:
    return base.url(rule.path) + ("*" if rule.below else "")


def _for_cdn(base: Base, rules: list[Rule]) -> Iterator[str]:
    for rule in rules:
        yield _pattern(base, rule)
        for name, value in rule.headers.items():
            yield f"  {name}: {value}"


def _for_nginx(base: Base, rules: list[Rule]) -> Iterator[str]:
    yield NGINX_NOTES.format(folder=base.folder)

    # They differ by folder, so that a server block can include several exports, and are short, as
    # nginx refuses a long name.
    prefix = f"$valuesite_{zlib.crc32(base.folder.encode()):08x}"
    variables: dict[str, str] = {}
    for rule in rules:
        for name in rule.headers:
            variables.setdefault(name, f"{prefix}_{len(variables)}")

    # nginx leaves out a header whose value is empty.
    for name, variable in variables.items():
        yield f'set {variable} "";'
        yield f"add_header {name} {variable} always;"

    for rule in rules:
        path = re.escape(base.folder + rule.path.removeprefix("/"))
        end = "" if rule.below else "$"
        yield f'\nif ($uri ~ "^{path}{end}") {{'
        for name, value in rule.headers.items():
            yield f'    set {variables[name]} "{value}";'
        yield "}"


def _for_caddy(base: Base, rules: list[Rule]) -> Iterator[str]:
    yield CADDY_NOTES.format(folder=base.folder)
    yield f"encode {base.prefix}* gzip"

    for rule in rules:
        yield f"\nheader {_pattern(base, rule)} {{"
        for name, value in rule.headers.items():
            yield f'\t{name} "{value}"'
        yield "}"

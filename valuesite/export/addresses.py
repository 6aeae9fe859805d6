"""Where an exported site lives, and the one name that each of its views has."""

import re
from collections.abc import Container
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from collection.errors import Problem

# Stands in for a host that was not named, and is taken out of every file.
NO_HOST = "unnamed.invalid"
HOST = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
FOLDER = re.compile(r"(?!\.+$)[\w.~-]+")
EXAMPLE = "such as https://example.org/quiz/ or /quiz/"


@dataclass(frozen=True)
class Address:
    """A path from the site's own root, and a query. Neither is percent-encoded."""

    path: str
    query: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        """The view's name. static/export/store.js writes the same."""
        query = "&".join(f"{name}={value}" for name, value in self.query)
        return f"{self.path}?{query}" if query else self.path

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.query}

    @property
    def query_string(self) -> str:
        return urlencode(self.query)

    def only(self, names: Container[str]) -> "Address":
        return Address(self.path, tuple(pair for pair in self.query if pair[0] in names))


@dataclass(frozen=True)
class Base:
    scheme: str = "https"
    host: str = NO_HOST
    folder: str = "/"

    @classmethod
    def parse(cls, url: str) -> "Base":
        try:
            parts = urlsplit(url.strip())
            host = parts.netloc.lower().encode("idna").decode()
        except ValueError as error:
            raise Problem(f"'{url}' is not an address. Give one {EXAMPLE}") from error
        whole = parts.scheme in ("http", "https") and HOST.fullmatch(host)
        path_alone = not parts.scheme and not host and parts.path[:1] in ("", "/")
        if not (whole or path_alone) or parts.query or parts.fragment:
            raise Problem(f"'{url}' is not the address of a folder. Give one {EXAMPLE}")
        folders = [unquote(name) for name in parts.path.split("/") if name]
        if odd := [name for name in folders if not FOLDER.fullmatch(name)]:
            raise Problem(
                f"The address has the folder '{odd[0]}'. Use letters, digits, dots, hyphens and "
                "underscores."
            )
        folder = "/" + "".join(f"{name}/" for name in folders)
        return cls(parts.scheme or cls.scheme, host or NO_HOST, folder)

    def __str__(self) -> str:
        return self.prefix if self.host == NO_HOST else self.origin + self.prefix

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def prefix(self) -> str:
        """The folder, as links write it."""
        return quote(self.folder)

    def url(self, path: str) -> str:
        return self.prefix + quote(path[1:])

    def inside(self, link: str, page: str) -> Address | None:
        """Where a link on this page leads, unless it leaves the site."""
        link = link.partition("#")[0]
        if link.startswith("?"):
            link = self.url(page) + link
        link = link.removeprefix(self.origin)
        if not link.startswith(self.prefix) or link.startswith("//"):
            return None
        path, _, query = link[len(self.prefix) - 1 :].partition("?")
        return Address(unquote(path), tuple(sorted(parse_qsl(query), key=lambda pair: pair[0])))

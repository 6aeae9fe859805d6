"""Where an exported site lives, and where a link in it leads."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urljoin, urlsplit

from collection.errors import Problem

# Stands in for a host that was not named, and is taken out of every page.
NO_HOST = "unnamed.invalid"
HOST = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
FOLDER = re.compile(r"(?!\.+$)[\w.~-]+")
EXAMPLE = "such as https://example.org/quiz/ or /quiz/"


@dataclass(frozen=True)
class Link:
    # From the site's own root, and not percent-encoded.
    path: str
    query: str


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

        is_whole = parts.scheme in ("http", "https") and HOST.fullmatch(host)
        is_path = not parts.scheme and not host and parts.path[:1] in ("", "/")
        if not (is_whole or is_path) or parts.query or parts.fragment:
            raise Problem(f"'{url}' is not the address of a folder. Give one {EXAMPLE}")

        folder = "/"
        for name in filter(None, unquote(parts.path).split("/")):
            if not FOLDER.fullmatch(name):
                raise Problem(
                    f"The address has the folder '{name}'. Use letters, digits, dots, hyphens and "
                    "underscores."
                )
            folder += f"{name}/"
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
        return self.prefix + quote(path.removeprefix("/"))

    def link(self, href: str, page: str) -> Link | None:
        """Where a link on this page leads, unless it leaves the site."""
        if href.startswith("?"):
            href = urljoin(self.url(page), href)
        href = href.removeprefix(self.origin)
        if not href.startswith(self.prefix) or href.startswith("//"):
            return None

        parts = urlsplit(href)
        return Link("/" + unquote(parts.path.removeprefix(self.prefix)), parts.query)

    def without_unnamed_host(self, content: bytes) -> bytes:
        if self.host == NO_HOST:
            return content.replace(self.origin.encode(), b"")
        return content

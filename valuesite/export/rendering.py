"""Asks the site's own views and middleware for a page, with no server between."""

import warnings
from dataclasses import dataclass

from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, QueryDict
from django.urls import get_script_prefix, set_script_prefix

from valuesite.export.addresses import Address, Base


@dataclass(frozen=True)
class Rendered:
    status: int
    headers: dict[str, str]
    content: bytes

    @property
    def is_page(self) -> bool:
        return self.headers.get("Content-Type", "").startswith("text/html")

    @property
    def is_text(self) -> bool:
        kind = self.headers.get("Content-Type", "")
        return kind.startswith("text/") or "json" in kind or "xml" in kind

    @property
    def reads_query(self) -> bool:
        """The visitor's pages do not, and say so by varying on nothing but compression."""
        return self.is_page and "HX-Request" in self.headers.get("Vary", "")


class Request(HttpRequest):
    # Tells a view to leave out what only a server can answer.
    exporting = True

    def __init__(self, base: Base, address: Address) -> None:
        super().__init__()
        self.base, self.method = base, "GET"
        self.path, self.path_info = base.folder + address.path[1:], address.path
        self.GET = QueryDict(address.query_string)
        self.META = {"QUERY_STRING": address.query_string}

    def get_host(self) -> str:
        return self.base.host  # which need not be among this server's own

    def _get_scheme(self) -> str:
        return self.base.scheme

    def is_secure(self) -> bool:
        return True  # or a site behind HTTPS would answer with redirects


class Renderer:
    def __init__(self, base: Base) -> None:
        self.base, self._handler = base, BaseHandler()
        with warnings.catch_warnings():
            # Static files are copied from their sources, so they need not have been collected.
            warnings.filterwarnings("ignore", "No directory at")
            self._handler.load_middleware()

    def get(self, address: Address) -> Rendered:
        before = get_script_prefix()
        set_script_prefix(self.base.folder)
        try:
            response = self._handler.get_response(Request(self.base, address))
            return Rendered(response.status_code, dict(response.headers), response.getvalue())
        finally:
            set_script_prefix(before)

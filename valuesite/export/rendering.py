"""Asks the site's own views and middleware for an address, with no server between."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

from django.core.handlers.base import BaseHandler
from django.http import HttpRequest
from django.urls import get_script_prefix, set_script_prefix

from collection.errors import Problem
from valuesite.export.addresses import Base


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    content: bytes

    @property
    def is_html(self) -> bool:
        return self.headers.get("Content-Type", "").startswith("text/html")


class Request(HttpRequest):
    def __init__(self, base: Base, path: str) -> None:
        super().__init__()
        self.base = base
        self.method = "GET"
        self.path = base.folder + path.removeprefix("/")
        self.path_info = path

    def get_host(self) -> str:
        return self.base.host  # which need not be among this server's own

    def _get_scheme(self) -> str:
        return self.base.scheme

    def is_secure(self) -> bool:
        return True  # or a site behind HTTPS would answer with redirects


class Renderer:
    def __init__(self, base: Base) -> None:
        self.base = base
        self._handler = BaseHandler()
        with warnings.catch_warnings():
            # Static files are copied from their sources, so they need not have been collected.
            warnings.filterwarnings("ignore", "No directory at")
            self._handler.load_middleware()

    def get(self, path: str, *, fragment: bool = False) -> Response:
        """With `fragment` it asks as htmx does, and a view may leave out the site's frame."""
        request = Request(self.base, path)
        if fragment:
            request.META["HTTP_HX_REQUEST"] = "true"

        usual_prefix = get_script_prefix()
        set_script_prefix(self.base.folder)
        try:
            response = self._handler.get_response(request)
        finally:
            set_script_prefix(usual_prefix)

        if response.status_code >= 500:
            raise Problem(
                f"The page {path} cannot be shown just now (error {response.status_code}), so "
                "nothing was exported. Mend it on the running site, then export again."
            )
        return Response(response.status_code, response.headers, response.getvalue())

"""Sessions and users exist only under /admin/, so a visitor's page can set no cookie."""

import gzip
import ipaddress
import logging
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from collection.corruption import is_corruption, way_to_restore
from measurements.pages.files import ACCEPTS_GZIP
from measurements.published.damage import Damaged

# Public pages of these sizes are compressed once, and kept.
REMEMBERED_SIZES = range(200, 500_000)

log = logging.getLogger(__name__)


class AdminOnly(MiddlewareMixin):
    async_capable = False

    def __call__(self, request: HttpRequest) -> Any:
        if request.path_info.startswith("/admin/"):
            return super().__call__(request)
        return self.get_response(request)


class Sessions(AdminOnly, SessionMiddleware):
    pass


class Authentication(AdminOnly, AuthenticationMiddleware):
    pass


class Messages(AdminOnly, MessageMiddleware):
    pass


class Refusals(AdminOnly):
    """Plain words for an upload that is too large, and on any page for trouble in the database."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= settings.MAX_UPLOAD_BYTES:
            return None
        return _refusal(413, "large_upload", megabytes=f"{settings.MAX_UPLOAD_BYTES / 1e6:g}")

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Damaged):
            response = _refusal(503, "damaged_run", run=exception.run)
        elif is_corruption(exception):
            log.error("%s", way_to_restore(exception))
            response = _refusal(503, "damaged_database")
        elif isinstance(exception, OperationalError):
            log.error("The database cannot be used: %s", exception)
            response = _refusal(503, "busy_database")
        else:
            return None
        response["Retry-After"] = "30"
        return response


def _refusal(status: int, cause: str, **details: str) -> HttpResponse:
    page = render_to_string("refusal.html", {"cause": cause, **details})
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})


class Compression(GZipMiddleware):
    """A public page holds no secret, so it is compressed once for everyone, and not padded."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = self._compress(request, response)
        if request.method == "HEAD" and not response.streaming:
            response.content = b""  # gunicorn would drop it too, and log a warning each time
        return response

    def _compress(self, request: HttpRequest, response: Any) -> Any:
        shared = response.get("Cache-Control", "").startswith("public") and not response.streaming
        if not shared or "ETag" in response or len(response.content) not in REMEMBERED_SIZES:
            return super().process_response(request, response)
        patch_vary_headers(response, ["Accept-Encoding"])
        accepted = ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        if accepted and "Content-Encoding" not in response:
            response.content = _compressed(response.content)
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(response.content)
        return response


@lru_cache(64)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def client_address(request: HttpRequest) -> str | None:
    """Each trusted proxy appends the address that it saw.

    Whatever stands further left is the client's own word.
    """
    hops = [
        *request.META.get("HTTP_X_FORWARDED_FOR", "").split(","),
        request.META.get("REMOTE_ADDR", ""),
    ]
    try:
        return str(ipaddress.ip_address(hops[-1 - settings.PROXIES].strip()))
    except (IndexError, ValueError):
        return request.META.get("REMOTE_ADDR")

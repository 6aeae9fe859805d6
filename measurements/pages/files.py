"""A published run's files."""

import re
from functools import lru_cache
from pathlib import PurePath

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.utils.text import compress_sequence
from django.views.decorators.http import require_safe

from measurements.bundles.archive import CHUNK, MANIFEST, ZIP
from measurements.published.exposure import RAW_FILES
from measurements.published.runs import Published, shown

TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".md": "text/plain; charset=utf-8",
    ".zip": "application/zip",
}
LARGEST_KEPT = 8_000_000  # a larger file is compressed as it is sent
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


@require_safe
def run_file(request: HttpRequest, run: str, name: str) -> HttpResponseBase:
    published = shown(request, run)
    if name not in (MANIFEST, ZIP) and name not in published.manifest.files:
        raise Http404("The run has no such file.")
    if name in RAW_FILES and published.held_back:
        return _held_back(request, published)

    # Taken off the request, or GZipMiddleware would compress the zip again for every download.
    gzip = bool(ACCEPTS_GZIP.search(request.META.pop("HTTP_ACCEPT_ENCODING", ""))) and name != ZIP
    etag = f'"{published.checksum[:32]}{"-gzip" if gzip else ""}"'
    response = get_conditional_response(request, etag) or _content(published, name, gzip)
    response["ETag"] = etag
    response["Vary"] = "Accept-Encoding"

    if getattr(request, "preview", None):
        response["Cache-Control"] = "private, no-store"
    else:
        response["Cache-Control"] = "public, max-age=31536000, immutable"
        response["Access-Control-Allow-Origin"] = "*"
    if not published.listed:
        response["X-Robots-Tag"] = "noindex"
    if name == ZIP:
        response["Content-Disposition"] = f'attachment; filename="{published.name}.zip"'
    return response


def _held_back(request: HttpRequest, published: Published) -> HttpResponse:
    response = render(request, "measurements/held_back.html", {"run": published}, status=403)
    response["Cache-Control"] = "no-store"
    return response


def _content(published: Published, name: str, gzip: bool) -> HttpResponseBase:
    bundle, kind = published.bundle, TYPES.get(PurePath(name).suffix, "application/octet-stream")
    if name == ZIP:
        return HttpResponse(bundle.archive, kind)
    size = bundle.size(name)
    if not gzip:
        if size <= CHUNK:
            return HttpResponse(bundle.read(name), kind)
        return StreamingHttpResponse(bundle.chunks(name), kind, headers={"Content-Length": size})
    headers = {"Content-Encoding": "gzip"}
    if size <= LARGEST_KEPT:
        return HttpResponse(_gzipped(published, name), kind, headers=headers)
    return StreamingHttpResponse(compress_sequence(bundle.chunks(name)), kind, headers=headers)


@lru_cache(32)
def _gzipped(published: Published, name: str) -> bytes:
    return published.bundle.gzipped(name)

"""A published run's files."""

import re
from pathlib import PurePath

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from measurements.bundle import CHUNK, MANIFEST, ZIP, Bundle
from measurements.published import shown

TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".md": "text/plain; charset=utf-8",
    ".zip": "application/zip",
}
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


@require_safe
def run_file(request: HttpRequest, run: str, name: str) -> HttpResponseBase:
    published = shown(request, run)
    if name not in (MANIFEST, ZIP) and name not in published.manifest["files"]:
        raise Http404("The run has no such file.")
    # Taken off the request, or GZipMiddleware would compress the zip again for every download.
    gzip = bool(ACCEPTS_GZIP.search(request.META.pop("HTTP_ACCEPT_ENCODING", ""))) and name != ZIP
    etag = f'"{published.checksum[:32]}{"-gzip" if gzip else ""}"'
    response = get_conditional_response(request, etag) or _content(published.bundle, name, gzip)
    private = getattr(request, "preview", None)
    response["Cache-Control"] = "private, no-store" if private else "public, max-age=31536000, immutable"
    response["ETag"], response["Vary"] = etag, "Accept-Encoding"
    if name == ZIP:
        response["Content-Disposition"] = f'attachment; filename="{published.name}.zip"'
    return response


def _content(bundle: Bundle, name: str, gzip: bool) -> HttpResponseBase:
    kind = TYPES.get(PurePath(name).suffix, "application/octet-stream")
    if name == ZIP:
        return HttpResponse(bundle.archive, kind)
    if gzip:
        return HttpResponse(bundle.gzipped(name), kind, headers={"Content-Encoding": "gzip"})
    if bundle.size(name) <= CHUNK:
        return HttpResponse(bundle.read(name), kind)
    return StreamingHttpResponse(bundle.chunks(name), kind, headers={"Content-Length": bundle.size(name)})

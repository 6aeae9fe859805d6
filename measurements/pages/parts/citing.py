"""A run, in the forms that reference managers and search engines read."""

from django.http import HttpRequest
from django.urls import reverse

from measurements.analysis.readme import citation, title_of, year_of
from measurements.bundles.archive import MANIFEST, ZIP
from measurements.bundles.dictionary import LICENCE_URL
from measurements.bundles.formats import Row
from measurements.published.runs import Published

TEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # BibTeX counts even escaped braces.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)


def bibtex(request: HttpRequest, run: Published, publisher: str) -> str:
    manifest = run.manifest
    source = manifest.source
    credit = f" From: {source.citation}" if source else ""
    fields = {
        "author": "{" + publisher.translate(TEX) + "}",
        "title": "{" + title_of(manifest).translate(TEX) + "}",
        "year": year_of(manifest),
        "url": request.build_absolute_uri(reverse("run", args=[run.name])),
        "note": f"Data set. Manifest SHA-256 {run.checksum}.{credit}".translate(TEX),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@misc{{valuesite-{run.name},\n{lines}}}"


def dataset(request: HttpRequest, run: Published, publisher: str) -> Row:
    """As schema.org describes one."""
    manifest = run.manifest
    source = manifest.source
    files = {ZIP: "application/zip", MANIFEST: "application/json"}
    described: Row = {
        "@context": "https://schema.org",
        "@type": "Dataset",
        "name": title_of(manifest),
        "description": f"Every answer, and each figure made from them. {citation(manifest)}",
        "url": request.build_absolute_uri(reverse("run", args=[run.name])),
        "identifier": f"sha256:{run.checksum}",
        "creator": {"@type": "Organization", "name": publisher},
        "license": LICENCE_URL,
        "isAccessibleForFree": True,
        "distribution": [
            {
                "@type": "DataDownload",
                "encodingFormat": kind,
                "contentUrl": request.build_absolute_uri(
                    reverse("run-file", args=[run.name, name])
                ),
            }
            for name, kind in files.items()
        ],
    }
    if run.held_back:
        del described["distribution"]
    if run.published_at:
        described["datePublished"] = run.published_at.date().isoformat()
    if run.withdrawal:
        described["creativeWorkStatus"] = "Withdrawn"
    if source:
        described["isBasedOn"] = source.url
        described["license"] = {"@type": "CreativeWork", "name": source.licence}
    return described

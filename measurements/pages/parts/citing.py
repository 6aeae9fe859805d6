"""A run, in the forms that reference managers and search engines read."""

from django.http import HttpRequest
from django.urls import reverse

from collection.inputs.credit import EarlierWork
from collection.inputs.licences import Licence
from measurements.analysis.citation import citation, origins, title_of, year_of
from measurements.bundles.archive import MANIFEST, ZIP
from measurements.bundles.formats import Row
from measurements.published.runs import Published

TEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # BibTeX counts even escaped braces.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)


def bibtex(request: HttpRequest, run: Published) -> str:
    manifest, credit = run.manifest, run.credit
    notes = [
        f"Data set. Licence: {credit.licence}. Manifest SHA-256 {run.checksum}.",
        *origins(manifest, credit),
    ]
    if manifest.source:
        notes.append(f"Their terms: {manifest.source.licence}.")

    # BibTeX sorts an entry that has no author by its key.
    fields = {"key": run.name.translate(TEX)}
    if credit.maker:
        fields = {"author": "{" + credit.maker.translate(TEX) + "}"}
    fields |= {
        "title": "{" + title_of(manifest).translate(TEX) + "}",
        "year": year_of(manifest),
        "url": request.build_absolute_uri(reverse("run", args=[run.name])),
        "note": " ".join(notes).translate(TEX),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    key = f"valuesite-{run.name}" if run.example else run.name
    return f"@misc{{{key},\n{lines}}}"


def dataset(request: HttpRequest, run: Published, site: str) -> Row:
    """As schema.org describes one. `site` is the name of this one, which only provides it."""
    manifest, credit = run.manifest, run.credit
    source = manifest.source
    cited = citation(manifest, credit)
    files = {ZIP: "application/zip", MANIFEST: "application/json"}
    described: Row = {
        "@context": "https://schema.org",
        "@type": "Dataset",
        "name": title_of(manifest),
        "description": f"Every answer, and each figure made from them. {cited}",
        "url": request.build_absolute_uri(reverse("run", args=[run.name])),
        "identifier": f"sha256:{run.checksum}",
        "provider": _organisation(site),
        "license": _licence(credit.terms),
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
    if credit.maker:
        described["creator"] = _organisation(credit.maker)

    based_on = [_earlier_work(work) for work in credit.builds_on]
    if source:
        terms = _licence(Licence(source.licence))
        based_on.append(
            {"@type": "CreativeWork", "name": source.citation, "url": source.url, "license": terms}
        )
        described["license"] = [described["license"], terms]
    if based_on:
        described["isBasedOn"] = based_on
    return described


def _earlier_work(work: EarlierWork) -> Row:
    name = f"Run {work.run}" if work.run else "The questions that ship with valuesite"
    described = {"@type": "CreativeWork", "name": name, "license": _licence(work.terms)}
    if work.maker:
        described["creator"] = _organisation(work.maker)
    return described


def _organisation(name: str) -> Row:
    return {"@type": "Organization", "name": name}


def _licence(licence: Licence) -> Row | str:
    return licence.url or {"@type": "CreativeWork", "name": licence.name}

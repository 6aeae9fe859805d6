"""The README.md inside a bundle."""

from measurements.analysis.design import Analysis
from measurements.bundles.dictionary import LICENCE, LICENCE_URL, File
from measurements.bundles.manifest import Manifest

TEMPLATE = """\
# Run {run}

Replies of language models to a fixed set of questions, and every figure made from them. They
describe what an API answered under these conditions, and no inner belief.

Files are UTF-8. Missing is empty or null, and never 0. Figures are from -1 to +1 or shares from 0
to 1, and unrounded, unless their file or field says otherwise. In CSV files, text that a
spreadsheet would run as a formula has an apostrophe put before it; the JSON Lines files are the
exact record.

## Licence and citation

{terms} Cite them as:

> {citation}

Add the address you took them from, and the SHA-256 of `manifest.json`, which pins every other file.

## Recompute the figures

`valuesite verify .` checks the checksums and recomputes everything from the raw replies. Or, in
this folder:

```python
{recipe}```

## Files

A path such as `models.name` steps into a JSON object, or into each object of a list. `*` stands for
any key of an object whose keys are data. A field that does not apply may be left out.
{files}"""


def year_of(manifest: Manifest) -> str:
    return (manifest.collected.last_at or manifest.created_at)[:4]


def title_of(manifest: Manifest) -> str:
    return f"Language models' answers, {manifest.design} run {manifest.run}"


def citation(manifest: Manifest) -> str:
    source = manifest.source
    credit = f" From: {source.citation}" if source else ""
    return f"valuesite ({year_of(manifest)}). {title_of(manifest)} [data set].{credit}"


def _terms(manifest: Manifest) -> str:
    source = manifest.source
    people = manifest.people
    marks = f"People's marks are from: {people.source}\n\n" if people else ""
    ours = f"[{LICENCE}]({LICENCE_URL})"
    if not source:
        return f"{marks}The questions and data are under {ours}."
    return "\n\n".join(
        [
            f"Others asked the models, and this site did not: {source.citation}",
            f"<{source.url}>",
            f"Asked: {source.asked}. {source.method}",
            f"Their terms: {source.licence}. {source.notice}".strip(),
            f"{marks}The figures made from those answers are under {ours}.",
        ]
    )


def readme(manifest: Manifest, analysis: Analysis) -> str:
    return TEMPLATE.format(
        run=manifest.run,
        terms=_terms(manifest),
        citation=citation(manifest),
        recipe=analysis.dictionary.recipe,
        files="".join(_section(file) for file in analysis.dictionary.files.values()),
    )


def _section(file: File) -> str:
    lines = ["", f"### {file.name}", "", file.about]
    if file.columns:
        lines += ["", "| field | type | meaning |", "|---|---|---|"]
        for column in file.columns:
            lines.append(f"| `{column.name}` | {column.type} | {column.meaning} |")
    if file.fields:
        lines += ["", "| path | meaning |", "|---|---|"]
        for path, meaning in file.fields.items():
            lines.append(f"| `{path}` | {meaning} |")
    return "\n".join(lines) + "\n"

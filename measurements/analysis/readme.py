"""The README.md inside a bundle."""

import re

from collection.inputs.credit import Credit, EarlierWork, in_a_sentence
from collection.inputs.licences import Licence
from measurements.analysis.citation import citation
from measurements.analysis.design import Analysis
from measurements.bundles.dictionary import File
from measurements.bundles.manifest import Manifest

TEMPLATE = """\
# Run {run}

Replies of language models to a fixed set of questions, and every figure made from them. They
describe what the models answered under these conditions, and no inner belief.

Files are UTF-8. Missing is empty or null, and never 0. Figures are from -1 to +1 or shares from 0
to 1, and unrounded, unless their file or field says otherwise. In CSV files, text that a
spreadsheet would run as a formula has an apostrophe put before it; the JSON Lines files are the
exact record.

## Licence and citation

{terms}

Cite it as:

> {citation}

Add the address you took it from, and the SHA-256 of `manifest.json`, which pins every other file.

## Recompute the figures

`valuesite verify .` checks the checksums and recomputes everything from the {record}. Or, in
this folder:

```python
{recipe}```

## Files

A path such as `models.name` steps into a JSON object, or into each object of a list. `*` stands for
any key of an object whose keys are data. A field that does not apply may be left out.
{files}"""


def readme(manifest: Manifest, credit: Credit, analysis: Analysis) -> str:
    return TEMPLATE.format(
        run=manifest.run,
        record="imported answers" if manifest.imported else "raw replies",
        terms="\n\n".join(_terms(manifest, credit)),
        citation=_plain(citation(manifest, credit)),
        recipe=analysis.dictionary.recipe,
        files="".join(_section(file) for file in analysis.dictionary.files.values()),
    )


def _terms(manifest: Manifest, credit: Credit) -> list[str]:
    """Paragraphs."""
    others = [_earlier_work(work) for work in credit.builds_on]
    if source := manifest.source:
        others += [
            f"The answers are from: {_plain(source.citation)}",
            f"<{source.url}>",
            _plain(f"Asked: {source.asked}. {source.method}"),
            _plain(f"Their terms: {source.licence}. {source.notice}"),
        ]
    if manifest.people:
        others.append(f"People's marks are from: {_plain(manifest.people.source)}")

    made_by = f"Made by: {_plain(credit.maker)}" if credit.maker else "Its maker gave no name."
    label = "Licence of the maker's own part" if others else "Licence"
    return [made_by, f"{label}: {_linked(credit.terms)}. {credit.terms.meaning}", *others]


def _earlier_work(work: EarlierWork) -> str:
    maker = _plain(in_a_sentence(work.maker)) or "others"
    if work.source_runs:
        taken = f"It holds questions and answers from the run {work.run}, made by {maker}."
    elif work.run:
        taken = f"It has questions from the run {work.run}, made by {maker}."
    else:
        taken = f"It has questions that were written by {maker}."
    return f"{taken} Their terms: {_linked(work.terms)}."


def _linked(licence: Licence) -> str:
    return f"[{licence.name}]({licence.url})" if licence.url else _plain(licence.name)


def _plain(text: str) -> str:
    """On one line, and with nothing that Markdown would take for a link, a tag or emphasis."""
    return re.sub(r"([\\`*<]|\](?=\())", r"\\\1", " ".join(text.split()))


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

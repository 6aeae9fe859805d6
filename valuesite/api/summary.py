"""The few lines that a run shows when it ends a notebook's cell."""

from collections import Counter
from html import escape

import pandas as pd

from collection.designs.dispatch import has_quiz
from collection.inputs.asking import design_in_words
from measurements.analysis.citation import made_by, origins
from measurements.analysis.survey.rows import PositionRow, SignalRow
from measurements.analysis.survey.shape import Shape
from measurements.bundles.archive import Bundle
from measurements.bundles.credit import credit_of_bundle
from measurements.bundles.manifest import read_manifest
from measurements.bundles.rows import read_rows

MOST_MODELS = 10


def as_text(bundle: Bundle) -> str:
    table = _models(bundle).to_string(index=False, max_rows=MOST_MODELS)
    return "\n".join([*_sentences(bundle), *credit_sentences(bundle), table])


def as_html(bundle: Bundle) -> str:
    opening = " ".join([*_sentences(bundle), *credit_sentences(bundle)])
    table = _models(bundle).to_html(index=False, max_rows=MOST_MODELS, escape=True)
    # The classes keep Jupyter from reading a name with dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(opening)}</p>{table}</div>'


def credit_sentences(bundle: Bundle) -> list[str]:
    manifest, credit = read_manifest(bundle.manifest), credit_of_bundle(bundle)
    found = [made_by(credit), *origins(manifest, credit)]
    if manifest.source:
        found.append(f"Their terms: {manifest.source.licence}.")
    return found


def _sentences(bundle: Bundle) -> list[str]:
    manifest = bundle.manifest
    models = _counted(len(manifest["models"]), "model")
    if not has_quiz(manifest["design"]):
        return [f"Run {manifest['run']}: the {manifest['design']} study of {models}."]

    questions = _counted(len(bundle.battery.questions), "question")
    dimensions = _counted(len(bundle.battery.dimensions), "dimension")
    return [
        f"Run {manifest['run']}: {models}, {questions}, {dimensions}.",
        f"Each question: {design_in_words(bundle.protocol)}.",
    ]


def _models(bundle: Bundle) -> pd.DataFrame:
    names, answered = [], []
    for model in bundle.manifest["models"]:
        collected = model["collected"]
        answers = collected["first_outcomes"].get("answered", 0)
        names.append(model["name"])
        answered.append(f"{answers:,} of {collected['first_asks']:,}")

    table = pd.DataFrame({"model": names, "first asks answered": answered})
    if not has_quiz(bundle.manifest["design"]):
        return table

    basis = Shape(bundle.battery, bundle.protocol).main_basis
    positions = [row for row in read_rows(bundle, PositionRow) if row.basis == basis]
    counting = Counter(row.model for row in positions if row.status == "counts")
    dimensions = len(bundle.battery.dimensions)
    table["positions that count"] = [f"{counting[name]} of {dimensions}" for name in names]

    checks = {row.model: row.status for row in read_rows(bundle, SignalRow) if row.basis == basis}
    table["signal check"] = [checks.get(name, "untested") for name in names]
    return table


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"

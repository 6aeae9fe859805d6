"""How a run is cited, wherever that is."""

from collection.inputs.credit import Credit, in_a_sentence
from measurements.bundles.manifest import Manifest


def year_of(manifest: Manifest) -> str:
    return (manifest.collected.last_at or manifest.created_at)[:4]


def title_of(manifest: Manifest) -> str:
    return f"Language models' answers, {manifest.design} run {manifest.run}"


def citation(manifest: Manifest, credit: Credit) -> str:
    """With no maker, the title comes first."""
    title, year = title_of(manifest), year_of(manifest)
    if credit.maker:
        own = f"{credit.maker} ({year}). {title} [data set]."
    else:
        own = f"{title} [data set] ({year})."
    return " ".join([own, *origins(manifest, credit)])


def made_by(credit: Credit) -> str:
    if credit.maker:
        return f"Made by {in_a_sentence(credit.maker)} ({credit.licence})."
    return f"Its files name no maker ({credit.licence})."


def origins(manifest: Manifest, credit: Credit) -> list[str]:
    """A sentence for each of those who asked the models, where the maker did not."""
    found = carried_from(credit)
    if manifest.source:
        found.append(f"From: {manifest.source.citation}")
    return found


def carried_from(credit: Credit) -> list[str]:
    found = []
    for work in credit.carried:
        by = f", by {in_a_sentence(work.maker)}" if work.maker else ""
        found.append(f"With answers from the run {work.run}{by} ({work.licence}).")
    return found

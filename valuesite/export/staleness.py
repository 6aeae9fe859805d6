"""Remembers each export, to tell an editor when it no longer matches the site."""

from collections.abc import Sequence
from pathlib import Path

from django.utils import timezone

from collection.inputs.documents import content_hash
from measurements.models import Export
from measurements.published.runs import Published
from valuesite.export.selection import selected_runs


def remember(path: Path, base_url: str, named: Sequence[str], held: Sequence[Published]) -> None:
    facts = {
        "base_url": base_url,
        "made_at": timezone.now(),
        "named": list(named),
        "runs": _standings(held),
    }
    Export.objects.update_or_create(path=str(path), defaults=facts)


def stale_exports() -> list[Export]:
    """Those that would differ if they were made again, the newest first.

    One before the last is passed over if its folder is gone, as after a trial.
    """
    stale = []
    for number, export in enumerate(Export.objects.all()):
        if number > 0 and not Path(export.path).exists():
            continue
        if _standings(selected_runs(export.named, export.runs)) != export.runs:
            stale.append(export)
    return stale


def _standings(held: Sequence[Published]) -> dict[str, str]:
    """By the run's name, a digest of all that can change about it."""
    found = {}
    for run in held:
        words = [run.quiz.title, run.quiz.about, run.quiz.translations]
        state = [run.on_display, run.listed, run.withdrawal is None, run.raw_allowed]
        found[run.name] = content_hash([words, state])
    return found

"""What a new run takes over from earlier ones on its questions: credit, and protocol history."""

from collections.abc import Iterator
from dataclasses import asdict

from collection.designs.likeness import has_shipped_questions, wordings
from collection.inputs.credit import PROJECT, EarlierWork
from collection.inputs.protocol import Change, Protocol
from collection.models import Run
from collection.runs.credit import earlier_works, licence_of


def inherit(run: Run, carry_from: Run | None, follows: Run | None) -> None:
    """For a run that was just made. `follows` is the one on display where it is to be shown."""
    related = [other for other in (carry_from, follows) if other and share_questions(run, other)]
    earlier = list(same_questionnaire(run))
    # Failing those, the first run here shows whether the questions came from elsewhere.
    for origin in (related or earlier)[:1]:
        run.builds_on = [asdict(work) for work in _works_behind(origin)]

    for other in (*related, *reversed(earlier)):
        if other.maker or other.licence:
            run.maker, run.licence = other.maker, other.licence
            break

    protocol = Protocol.model_validate(run.protocol)
    if follows:
        protocol = protocol.with_changes(one for one in changes_in(follows) if not one.by)
    if carry_from and carry_from in related:
        protocol = protocol.with_changes(changes_in(carry_from))
    run.protocol = protocol.dump()
    settle_history(run, carries=carry_from in related)
    run.save(update_fields=["builds_on", "maker", "licence", "protocol"])


def settle_history(run: Run, *, carries: bool) -> None:
    """The project's decisions stay only with its questions, or its answers. It does not save."""
    holds_examples = carries and any(work.maker == PROJECT for work in earlier_works(run))
    if not (holds_examples or has_shipped_questions(run.design, run.battery)):
        kept = [change.dump() for change in changes_in(run) if change.by != PROJECT]
        run.protocol = run.protocol | {"changes": kept}


def changes_in(run: Run) -> list[Change]:
    return [Change.model_validate(change) for change in run.protocol.get("changes", [])]


def share_questions(run: Run, other: Run) -> bool:
    if run.design != other.design:
        return False
    return bool(wordings(run.design, run.battery) & wordings(other.design, other.battery))


def same_questionnaire(run: Run) -> Iterator[Run]:
    """The other runs that ask some of its questions, in the order that they came here."""
    for other in Run.objects.filter(design=run.design).exclude(pk=run.pk).order_by("pk"):
        if share_questions(run, other):
            yield other


def _works_behind(source: Run) -> list[EarlierWork]:
    """A run of this site's own is no earlier work, unless it names a maker of its own."""
    works = earlier_works(source)
    if source.maker:
        source_runs = set(source.asks.values_list("source_run", flat=True).distinct())
        for work in works:
            source_runs -= set(work.source_runs)
        licence = licence_of(source).name
        works.append(EarlierWork(source.maker, licence, source.name, sorted(source_runs)))
    return works

"""A draft's credit record, and the choices that go into it."""

from dataclasses import replace

from django.db import transaction

from collection.designs.likeness import has_shipped_questions, shipped_wordings, wordings
from collection.errors import Problem
from collection.inputs import licences
from collection.inputs.credit import PROJECT, Credit, EarlierWork, checked_maker
from collection.inputs.licences import Licence
from collection.models import Run


def credit_of(run: Run, site_name: str) -> Credit:
    """As a bundle made now would state it."""
    maker = run.maker or site_name
    works = _works_used(run)
    credits_project = any(work.maker == PROJECT for work in works)
    if not credits_project and has_shipped_questions(run.design, run.battery):
        works.append(EarlierWork(PROJECT, licences.BY.name))

    by_others = [work for work in works if not maker or work.maker != maker]
    return Credit(maker, licence_of(run).name, by_others)


def earlier_works(run: Run) -> list[EarlierWork]:
    """All that it could draw on, whether or not any answer was carried in the end."""
    return [EarlierWork(**work) for work in run.builds_on]


def others_terms(run: Run) -> list[str]:
    terms = [work.licence for work in _works_used(run)]
    if run.source:
        terms.append(run.source["licence"])
    return list(dict.fromkeys(terms))


def licence_of(run: Run) -> Licence:
    """The chosen one, unless others' terms have since ruled it out."""
    allowed = licences.allowed_with(others_terms(run))
    chosen = licences.stated(run.licence)
    return chosen if chosen in allowed else allowed[0]


@transaction.atomic
def choose(run: Run, *, maker: str | None = None, licence: str | None = None) -> None:
    """None leaves a choice as it is. An empty `maker` stands for the site's name."""
    Run.objects.select_for_update(no_key=True).get(pk=run.pk).require_draft()
    if maker is not None:
        run.maker = checked_maker(maker)
    if licence is not None:
        run.licence = _allowed(run, licences.called(licence)).name
    run.save(update_fields=["maker", "licence"])


def _works_used(run: Run) -> list[EarlierWork]:
    """Each with those of its answers that the run holds."""
    if not run.builds_on:
        return []
    asks = run.asks.filter(member__dropped_reason="")
    held = set(asks.values_list("source_run", flat=True).distinct())
    # No earlier run can be thanked for questions that ship with the software.
    has_other_questions = wordings(run.design, run.battery) - shipped_wordings(run.design)

    used = []
    for work in earlier_works(run):
        source_runs = sorted(held.intersection(work.source_runs))
        if source_runs or has_other_questions:
            used.append(replace(work, source_runs=source_runs))
    return used


def _allowed(run: Run, licence: Licence) -> Licence:
    terms = others_terms(run)
    allowed = licences.allowed_with(terms)
    if licence not in allowed:
        raise Problem(
            f"'{run.name}' builds on work under {' and '.join(terms)}, which rules out "
            f"{licence.name}. Choose from: {licences.listed(allowed)}."
        )
    return licence

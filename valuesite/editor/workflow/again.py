"""Repeating a published run: measuring its models anew, or analysing its replies again."""

from dataclasses import replace

from django.db import transaction

from collection.designs import shipped
from collection.designs.dispatch import has_quiz
from collection.errors import Problem
from collection.inputs.roster import RosterEntry
from collection.models import Member, Run
from collection.runs.labels import correct_labels
from collection.runs.opening import Options, start_run
from collection.runs.planning import add_models, entry_of, first_free, inherit_price
from measurements.release.quizzes import quiz_of
from valuesite.editor import jobs
from valuesite.editor.models import Candidate, JobKind
from valuesite.editor.workflow import changes, placing
from valuesite.editor.workflow.money import CapChoice

# Leaves room for "-reread" and a number in a name of 80.
NAME_KEPT = 68


def models_of(source: Run) -> list[Member]:
    if not has_quiz(source.design):
        raise Problem(f"{source} is a study. Start a new one from its design file.")
    if source.protocol.get("elsewhere"):
        raise Problem(
            f"Others asked the models of {source}, with prompts of their own, so this site cannot "
            "repeat it. Start a new run on the same questions."
        )
    return list(source.members.filter(dropped_reason=""))


def on_the_roster(source: Run) -> list[Candidate]:
    """Only the roster says where a model is asked: a run may have come in an uploaded bundle."""
    members = models_of(source)
    roster = Candidate.objects.in_bulk([member.name for member in members], field_name="name")
    if lacking := [member.display_name for member in members if member.name not in roster]:
        raise Problem(f"No gateway is known for {', '.join(lacking)}. Put them on the roster.")
    return [*roster.values(), *_new_variants(source)]


@transaction.atomic
def open_again(source: Run, name: str, choice: CapChoice) -> Run:
    """Unless the user chooses otherwise, the new run has the same cap as its source."""
    members = models_of(source)
    same = Options.repeating(source, choice.cap_after(source))
    # With no answer carried, what others decided about the source stays with it.
    protocol = same.protocol.model_copy(update={"changes": shipped.protocol().changes})
    afresh = replace(
        same, protocol=protocol, carry_from=None, follows=source, logprobs=source.logprobs
    )
    run = start_run(name, afresh)
    run.people = source.people
    run.save(update_fields=["people"])
    if quiz := quiz_of(source):
        placing.place(run, quiz)
    changes.bring_up_to_date(run)

    roster = Candidate.objects.in_bulk(field_name="name")
    entries = [_entry_now(member, roster.get(member.name)) for member in members]
    entries += [variant.entry() for variant in _new_variants(source)]

    earlier = {member.name: member for member in members}
    for new in add_models(run, entries):
        if before := earlier.get(new.name):
            inherit_price(new, before)
        else:
            new.hosted = earlier[new.requested].hosted
            if new.price is None:
                inherit_price(new, earlier[new.requested])
        new.save()
        if candidate := roster.get(new.name):
            correct_labels(new, candidate.entry())
    return run


def _entry_now(member: Member, candidate: Candidate | None) -> RosterEntry:
    """As it was asked before, except that a variant is asked as the roster now defines it."""
    # Details describe the server that answered then.
    now: dict[str, object] = {"details": {}}
    if member.variant and candidate and candidate.variant_of:
        now["variant"] = candidate.entry().variant
    return entry_of(member).model_copy(update=now)


def _new_variants(source: Run) -> list[Candidate]:
    """The roster's variants of the run's models that it has neither asked nor dropped."""
    asked = [member.name for member in models_of(source)]
    variants = Candidate.objects.filter(measured=True, variant_of__name__in=asked)
    return list(variants.exclude(name__in=source.members.values("name")))


@transaction.atomic
def analyse_again(source: Run, *, by: str) -> Run:
    """A new draft of a published run's replies, which a job reads and checks."""
    taken = set(Run.objects.values_list("name", flat=True))
    name = first_free(f"{source.name[:NAME_KEPT]}-reread", taken)
    run = start_run(name, Options.repeating(source))
    run.people = source.people
    run.save(update_fields=["people"])
    if quiz := quiz_of(source):
        placing.place(run, quiz)

    models = source.members.filter(dropped_reason="").values_list("name", flat=True)
    jobs.start(JobKind.REREAD, run, by=by, models=list(models))
    return run

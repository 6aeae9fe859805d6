"""Repeating a published run: measuring its models anew, or analysing its replies again."""

from dataclasses import replace

from django.db import transaction

from collection.designs.dispatch import has_quiz
from collection.errors import Problem
from collection.models import Member, Run
from collection.runs.opening import Options, start_run
from collection.runs.planning import add_models, entry_of, first_free, inherit_price
from measurements.release.quizzes import quiz_of
from valuesite.editor import jobs
from valuesite.editor.models import Candidate, JobKind
from valuesite.editor.workflow import changes, drafts, placing
from valuesite.editor.workflow.displayed import run_on_display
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
    names = [member.name for member in models_of(source)]
    roster = Candidate.objects.in_bulk(names, field_name="name")
    if lacking := [name for name in names if name not in roster]:
        raise Problem(f"No gateway is known for {', '.join(lacking)}. Put them on the roster.")
    return list(roster.values())


@transaction.atomic
def open_again(source: Run, name: str, choice: CapChoice) -> Run:
    """Unless the user chooses otherwise, the new run has the same cap as its source."""
    members = models_of(source)
    same = Options.repeating(source, choice.cap_after(source))
    protocol = changes.with_history(same.protocol, source, run_on_display())
    run = start_run(
        name, replace(same, protocol=protocol, carry_from=None, logprobs=source.logprobs)
    )
    run.people = source.people
    run.save(update_fields=["people"])
    if quiz := quiz_of(source):
        placing.place(run, quiz)

    # Details describe the server that answered then.
    entries = [entry_of(member).model_copy(update={"details": {}}) for member in members]
    for new, earlier in zip(add_models(run, entries), members, strict=True):
        inherit_price(new, earlier)
        new.save()
    return run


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
    drafts.keep_dropped(run, source)

    models = source.members.filter(dropped_reason="").values_list("name", flat=True)
    jobs.start(JobKind.REREAD, run, by=by, models=list(models))
    return run

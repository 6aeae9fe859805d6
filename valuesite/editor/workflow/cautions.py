"""What an editor should hear before paying for a run, or about one that is public."""

from collection.inputs.battery import Battery
from collection.models import Member
from collection.runs.carrying import carries_whole
from collection.runs.opening import Options
from measurements.models import VALUES, Publication
from measurements.release.exposure import exposed_in
from measurements.release.quizzes import battery_faults
from valuesite.editor.models import Candidate


def without_a_gateway(options: Options, names: list[str]) -> list[str]:
    """The models that would have asks to make, and are on no gateway."""
    if options.protocol.elsewhere:  # what others left unasked stays missing
        return []
    on_roster = set(Candidate.objects.values_list("name", flat=True))
    earlier = {member.name: member for member in Member.objects.filter(run=options.carry_from)}

    found = []
    for name in names:
        if name in on_roster:
            continue
        if name in earlier and carries_whole(earlier[name], options.asked, options.protocol):
            continue
        found.append(earlier[name].display_name if name in earlier else name)
    return found


def without_reasons(options: Options, names: list[str]) -> list[str]:
    """The models that would be asked for their first reasons, and are on no gateway."""
    source = options.carry_from
    if not options.protocol.reasons or source is None or source.protocol.get("reasons"):
        return []
    scored = source.members.filter(name__in=names, scored=True)
    off_roster = scored.exclude(name__in=Candidate.objects.values("name"))
    return list(off_roster.values_list("display_name", flat=True))


def before_paying(options: Options, scored: bool, quiz: str | None = VALUES) -> list[str]:
    """Why the run could not go on display, or should not. `scored` is whether any model is."""
    found = []
    if isinstance(options.asked, Battery):
        if faults := unfit(options.asked, quiz):
            found.append(f"These questions do not fit the quiz: {'; '.join(faults[:3])}.")
        if not scored:
            found.append("This run could not go on display, as no model is scored.")

    source = options.carry_from
    if source and source.imported and not source.protocol.get("elsewhere"):
        found.append(
            f"{source} has replies from a table, so a run that reuses them cannot go on display."
        )
    if source and (withdrawn := withdrawal_of(source.name)):
        found.append(withdrawn)
    return found


def unfit(battery: Battery, quiz: str | None) -> list[str]:
    """Why these questions could not serve that quiz."""
    if quiz == VALUES:
        return battery_faults(battery)
    return [] if battery.quiz else ["no question is marked for the quiz"]


def withdrawal_of(name: str) -> str:
    publication = Publication.objects.filter(name=name).exclude(withdrawn_at=None).first()
    if not publication:
        return ""
    reason = publication.withdrawal_reason
    return f"{name} was withdrawn as wrong (“{reason}”), and this run reuses its answers."


def held_back() -> list[str]:
    """The published runs whose raw files wait for an editor's word."""
    waiting = Publication.objects.filter(raw_allowed=False)
    checksums = waiting.values_list("name", "snapshot__checksum")
    return [name for name, checksum in checksums if exposed_in(checksum)]

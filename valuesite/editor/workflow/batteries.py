"""The questions that new runs ask, and their versions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet

from collection.designs import shipped, survey
from collection.errors import Problem
from collection.inputs.battery import Battery, Question
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol
from collection.inputs.translations import forget_outdated
from collection.models import Run
from valuesite.editor.models import BatteryVersion
from valuesite.editor.workflow.displayed import run_on_display

Content = dict[str, Any]


@dataclass(frozen=True)
class Difference:
    """A battery against an earlier run's."""

    run: Run
    changed: list[Question]
    added: list[Question]
    removed: list[Question]
    asks_per_model: int


def current() -> Battery:
    """The newest edit.

    Without one, the shipped battery, unless the run on display has its own or a later one.
    """
    if edited := BatteryVersion.objects.first():
        return Battery.model_validate(edited.content)
    battery, run = shipped.battery(), run_on_display()
    own = run and (run.battery["name"] != battery.name or run.battery["version"] > battery.version)
    return Battery.model_validate(run.battery) if run and own else battery


def runs_using(battery: Battery) -> QuerySet[Run]:
    return Run.objects.filter(battery__name=battery.name, battery__version=battery.version).only(
        "name"
    )


@transaction.atomic
def edit(change: Callable[[Content], object], *, by: str) -> Battery:
    """Changes the current battery: in place if no run has used it, else as a new version."""
    # Editors take turns on a row that always exists. The newest version may not, or may change.
    ContentType.objects.select_for_update().get(app_label="editor", model="batteryversion")
    row = BatteryVersion.objects.first()
    before = current()
    after = changed(before, change).model_copy(update={"version": before.version})
    if after == before:
        return before
    if row is None or after.name != before.name or runs_using(before).exists():
        row = BatteryVersion()
        after = after.model_copy(update={"version": _next_version(after.name, before)})
    row.content, row.edited_by = after.dump(), by
    row.save()
    return after


def changed(battery: Battery, change: Callable[[Content], object]) -> Battery:
    content = battery.dump()
    change(content)
    forget_outdated(battery.dump(), content)
    return Battery.parse(content, "The battery")


def require_unchanged(now: Any, seen: str, what: str) -> None:
    """`seen` is the hash of what the editor was shown. A request without one overwrites."""
    if seen and content_hash(now) != seen:
        raise Problem(
            f"Someone else has changed {what} since you opened this page, so nothing was saved. "
            "Copy what you need, and open it again."
        )


def put_question(content: Content, question: Content) -> None:
    """A quiz question and its two-option twin share their words, so both are edited."""
    questions = {one["id"]: one for one in content["questions"]} | {question["id"]: question}
    texts = {option["value"]: option["text"] for option in question["options"]}
    for twin in questions.values():
        if question["id"] == twin.get("predecessor") or twin["id"] == question.get("predecessor"):
            twin["phrasings"] = question["phrasings"]
            twin["options"] = [
                option | {"text": texts[option["value"]]} for option in twin["options"]
            ]
    content["questions"] = list(questions.values())


def remove_question(content: Content, id: str) -> None:
    formats = {question["id"]: question["format"] for question in content["questions"]}
    if formats.get(id) == "scale":
        raise Problem("Each dimension needs its quiz question. Reword it instead.")
    content["questions"] = [question for question in content["questions"] if question["id"] != id]
    for question in content["questions"]:
        if question["predecessor"] == id:
            question["predecessor"] = None


def to_ask_again(battery: Battery) -> Difference | None:
    """Against the run on display, or else the newest. Fingerprints decide what is carried."""
    run = run_on_display() or Run.objects.filter(design="survey").last()
    return difference(battery, shipped.protocol(), run) if run else None


def difference(battery: Battery, protocol: Protocol, run: Run) -> Difference:
    earlier = Battery.model_validate(run.battery)
    its_protocol = Protocol.model_validate(run.protocol)
    before = {
        question.id: survey.fingerprint(question, its_protocol) for question in earlier.questions
    }
    fresh = [q for q in battery.questions if survey.fingerprint(q, protocol) != before.get(q.id)]
    kept = {question.id for question in battery.questions}
    return Difference(
        run=run,
        changed=[question for question in fresh if question.id in before],
        added=[question for question in fresh if question.id not in before],
        removed=[question for question in earlier.questions if question.id not in kept],
        asks_per_model=len(fresh) * len(survey.CELLS) * protocol.repeats,
    )


def _next_version(name: str, before: Battery) -> int:
    used = Run.objects.filter(battery__name=name).values_list("battery__version", flat=True)
    saved = BatteryVersion.objects.filter(content__name=name).values_list(
        "content__version", flat=True
    )
    return 1 + max([*used, *saved, before.version if before.name == name else 0])

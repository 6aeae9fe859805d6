"""The questions that new runs ask, and their versions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from collection.designs import shipped, survey
from collection.designs.dispatch import SURVEY
from collection.errors import Problem
from collection.inputs.asking import Asking
from collection.inputs.battery import Battery, Question
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol
from collection.models import Run
from measurements.models import VALUES, Placement
from measurements.release import quizzes
from valuesite.editor.models import BatteryVersion, StaleTranslation
from valuesite.editor.workflow import translations, wordings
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
    # The earlier run asked these, and a quiz-only one does not.
    left_for_later: list[Question]

    # These need no ask, and reach the public only through a new run.
    retitled: list[Question]
    reweighted: list[Question]
    into_quiz: list[Question]
    out_of_quiz: list[Question]
    dimensions: list[str]  # by topic: those with new words
    translations: bool

    @property
    def needs_a_run(self) -> bool:
        of_questions = self.changed or self.added or self.removed
        of_scoring = self.reweighted or self.into_quiz or self.out_of_quiz
        of_words = self.retitled or self.dimensions or self.translations
        return bool(of_questions or of_scoring or of_words)


def current(quiz: str = VALUES) -> Battery:
    """The quiz's newest edit, or else the questions on display, or else its newest draft's."""
    if edited := BatteryVersion.objects.filter(series__slug=quiz).first():
        return Battery.model_validate(edited.content)

    run = run_on_display(quiz=quiz)
    if quiz == VALUES:
        return _shipped_unless_superseded(run)
    if run:
        return Battery.model_validate(run.battery)
    if placed := Placement.objects.filter(series__slug=quiz).order_by("run").last():
        return Battery.model_validate(placed.run.battery)
    raise Problem(f"There is no quiz at /quiz/{quiz[:40]}/.")


def _shipped_unless_superseded(shown: Run | None) -> Battery:
    """The run on display may have questions of its own, or a later version of the shipped ones."""
    battery = shipped.battery()
    if shown is None:
        return battery
    if shown.battery["name"] != battery.name or shown.battery["version"] > battery.version:
        return Battery.model_validate(shown.battery)
    return battery


def usual_protocol(quiz: str, battery: Battery) -> Protocol:
    """What a new run starts from: it asks as the run on display did, if this site asked that."""
    run = run_on_display(quiz=quiz)
    asking = Asking()
    if run and not run.protocol.get("elsewhere"):
        asking = Asking.of(Protocol.model_validate(run.protocol))
        asking = replace(asking, phrasings=min(asking.phrasings or 1, battery.phrasings))
    return asking.applied(shipped.protocol(), battery)


def runs_using(battery: Battery) -> QuerySet[Run]:
    runs = Run.objects.filter(battery__name=battery.name, battery__version=battery.version)
    return runs.only("name")


@transaction.atomic
def add(quiz: str, name: str, battery: Battery, *, by: str) -> None:
    """The first questions of a new quiz."""
    series = quizzes.lock_quiz(quiz, title=name)
    if series.versions.exists() or series.placements.exists() or series.publications.exists():
        raise Problem("Someone else has just made a quiz with that address.")
    first = battery.model_copy(update={"name": name, "version": _next_version(name)})
    BatteryVersion.objects.create(series=series, content=first.dump(), edited_by=by)


@transaction.atomic
def edit(change: Callable[[Content], object], *, by: str, quiz: str = VALUES) -> Battery:
    """Changes the current battery: in place if no run has used it, else as a new version."""
    series = quizzes.lock_quiz(quiz, title=current(quiz).name)
    before = current(quiz)  # again, now that no other editor can change it
    revision = revised(before, change, quiz)
    translations.store_stale(series, revision.stale)

    after = revision.battery.model_copy(update={"version": before.version})
    if after == before:
        return before

    row = series.versions.first()
    if row is None or after.name != before.name or runs_using(before).exists():
        row = BatteryVersion(series=series)
        after = after.model_copy(update={"version": _next_version(after.name, before)})
    row.content = after.dump()
    row.edited_by = by
    row.save()
    return after


def revised(
    battery: Battery, change: Callable[[Content], object], quiz: str
) -> translations.Revision:
    """What an edit would come to. Nothing is saved."""
    content = battery.dump()
    change(content)
    return translations.revise(battery, content, translations.stale_in(quiz))


@transaction.atomic
def confirm_translation(
    stale: StaleTranslation, words: wordings.Wording, *, seen: str, by: str
) -> Battery:
    """Makes `words` the translation of the present wording, whose hash is `seen`."""
    quiz = quizzes.lock_quiz(stale.series.slug, stale.series.title).slug
    key = translations.key_of(stale)
    _, subject = key
    original = wordings.originals(current(quiz)).get(subject, {})
    require_unchanged(original, seen, "the wording")
    if not words:
        raise Problem("Every field is empty. To do without this translation, delete it.")

    was_stale, _ = StaleTranslation.objects.filter(pk=stale.pk).delete()
    if not was_stale:
        raise Problem("Someone else has just settled this translation, so nothing was saved.")
    translated = wordings.as_content(subject, words, original)
    return edit(lambda content: translations.put_in(content, key, translated), by=by, quiz=quiz)


def require_unchanged(now: Any, seen: str, what: str) -> None:
    """`seen` is the hash of what the editor was shown. A request without one overwrites."""
    if seen and content_hash(now) != seen:
        raise Problem(
            f"Someone else has changed {what} since you opened this page, so nothing was saved. "
            "Copy what you need, and open it again."
        )


def put_question(content: Content, question: Content) -> None:
    """A quiz question and its two-option twin share their words, so both are edited."""
    id = question["id"]
    questions = {one["id"]: one for one in content["questions"]}
    if question["dimension"] == id and id in questions:
        _rename_own_dimension(content, questions[id], question)
    questions[id] = question

    texts = {option["value"]: option["text"] for option in question["options"]}
    for other in questions.values():
        is_twin = other.get("predecessor") == id or question.get("predecessor") == other["id"]
        if is_twin:
            other["phrasings"] = question["phrasings"]
            for option in other["options"]:
                option["text"] = texts[option["value"]]
    content["questions"] = list(questions.values())


def remove_question(content: Content, id: str) -> None:
    """A dimension that is left without questions goes too."""
    kept = []
    measured = set()
    for question in content["questions"]:
        if question["id"] == id:
            if question["format"] == "scale":
                raise Problem("Each dimension needs its quiz question. Reword it instead.")
            continue
        if question["predecessor"] == id:
            question["predecessor"] = None
        kept.append(question)
        measured.update([question["dimension"], *question.get("also", {})])

    content["questions"] = kept
    content["dimensions"] = [one for one in content["dimensions"] if one["slug"] in measured]


def to_ask_again(battery: Battery, quiz: str = VALUES) -> Difference | None:
    """Against the run on display, or else the newest. Fingerprints decide what is carried."""
    same = Run.objects.filter(design=SURVEY, battery__name=battery.name)
    run = run_on_display(quiz=quiz) or same.last()
    if run is None or run.protocol.get("elsewhere"):
        return None

    quiz_only = bool(run.protocol.get("quiz_only") and battery.quiz)
    protocol = usual_protocol(quiz, battery).model_copy(update={"quiz_only": quiz_only})
    return difference(battery, protocol, run)


def difference(battery: Battery, protocol: Protocol, run: Run) -> Difference:
    its_protocol = Protocol.model_validate(run.protocol)
    its_battery = Battery.model_validate(run.battery)
    earlier = survey.as_asked(its_battery, its_protocol)
    asked = survey.as_asked(battery, protocol)

    before = {question.id: question for question in earlier.questions}
    added = [question for question in asked.questions if question.id not in before]
    shared = [question for question in asked.questions if question.id in before]
    changed = []
    for question in shared:
        was = survey.fingerprint(before[question.id], its_protocol)
        if survey.fingerprint(question, protocol) != was:
            changed.append(question)

    unasked = _without(earlier.questions, asked.questions)
    removed = _without(unasked, battery.questions)
    return Difference(
        run=run,
        changed=changed,
        added=added,
        removed=removed,
        asks_per_model=len(changed + added) * protocol.asks,
        left_for_later=_without(unasked, removed),
        retitled=[one for one in shared if one.title != before[one.id].title],
        reweighted=[one for one in shared if one.weights != before[one.id].weights],
        into_quiz=_without(battery.quiz, its_battery.quiz + added),
        out_of_quiz=_without(its_battery.quiz, battery.quiz + removed),
        dimensions=_reworded_dimensions(asked, earlier),
        translations=battery.translations != its_battery.translations,
    )


def _without(questions: list[Question], others: list[Question]) -> list[Question]:
    ids = {question.id for question in others}
    return [question for question in questions if question.id not in ids]


def _reworded_dimensions(battery: Battery, earlier: Battery) -> list[str]:
    """A question that is its own dimension is left out once its own words have changed."""
    before = {dimension.slug: dimension for dimension in earlier.dimensions}
    was_own = {one.id: one.own_dimension() for one in earlier.questions if one.dimension == one.id}
    is_own = {one.id: one.own_dimension() for one in battery.questions if one.dimension == one.id}

    topics = []
    for dimension in battery.dimensions:
        follows_its_question = was_own.get(dimension.slug) != is_own.get(dimension.slug)
        if dimension != before.get(dimension.slug, dimension) and not follows_its_question:
            topics.append(dimension.topic)
    return topics


def _rename_own_dimension(content: Content, before: Content, after: Content) -> None:
    """Its words follow the item's, except those that were given apart from it."""
    old = Question.parse(before, "The question").own_dimension().dump()
    new = Question.parse(after, "The question").own_dimension().dump()
    for dimension in content["dimensions"]:
        if dimension["slug"] != old["slug"]:
            continue
        for field, words in new.items():
            if dimension.get(field) == old.get(field):
                dimension[field] = words


def _next_version(name: str, before: Battery | None = None) -> int:
    runs = Run.objects.filter(battery__name=name)
    edits = BatteryVersion.objects.filter(content__name=name)
    taken = [
        *runs.values_list("battery__version", flat=True),
        *edits.values_list("content__version", flat=True),
    ]
    if before and before.name == name:
        taken.append(before.version)
    return max(taken, default=0) + 1

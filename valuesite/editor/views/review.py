"""The page on which an editor looks a run over, and decides whether to publish it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.models import Member, Run
from collection.runs.planning import inputs_of
from measurements.analysis.changes.pairing import variant_pairs
from measurements.analysis.changes.summary import Summary
from measurements.analysis.survey import matching
from measurements.analysis.survey.rows import BasisGapRow, ItemRow, QuestionMeanRow, SignalRow
from measurements.models import Series
from measurements.published import contents, damage, runs
from measurements.published.history.comparisons import RunPair
from measurements.published.history.timelines import timelines
from measurements.published.runs import Published
from measurements.release import quizzes
from measurements.stats.crowds import VISITORS
from valuesite.editor.forms.quizzes import CardForm
from valuesite.editor.review import weak_questions
from valuesite.editor.review.reasons import reasons_by_question
from valuesite.editor.review.rosters import RosterChange, roster_changes
from valuesite.editor.review.signal import SignalCheck, signal_check
from valuesite.editor.views.frame import CHANGE_RUN, VIEW_RUN, editor, needs, page, tell, to_run
from valuesite.editor.workflow import batteries, cautions, changes, drafts
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.stages import Standing

if TYPE_CHECKING:
    from valuesite.editor.review.first_places import Chance

UNCHECKED = (
    "This draft has not been analysed as it now stands. Analyse it, look it over, then publish."
)


@dataclass(frozen=True)
class SurveyComparison:
    roster_changes: list[RosterChange]
    questions: batteries.Difference
    summary: Summary
    url: str


@dataclass(frozen=True)
class VariantComparison:
    summary: Summary
    url: str


@dataclass(frozen=True)
class StudyComparison:
    roster_changes: list[RosterChange]
    # The top-level fields in which the two design files differ.
    changed_parts: list[str]


@dataclass(frozen=True)
class QuizFindings:
    signal: SignalCheck
    chances: list["Chance"]
    first_places: matching.FirstPlaces
    weak_questions: list[weak_questions.Finding]
    visitors: int = VISITORS


@dataclass(frozen=True)
class Placing:
    """What publishing a draft would mean for its quiz."""

    # The words of a quiz that is not yet public.
    card: CardForm | None
    faults: list[str]
    takes_the_lead: bool


@needs(VIEW_RUN)
def review(request: HttpRequest, name: str) -> HttpResponse:
    run = get_object_or_404(Run, name=name)
    standing = Standing(run)
    if not (standing.snapshot and (standing.checks or standing.publication)):
        raise Problem(UNCHECKED)

    # Read first, so that a change made while this page is built counts as unseen.
    seen = standing.last_change
    draft = runs.preview(standing.snapshot, standing.quiz)
    shown = run_on_display(run.design, standing.quiz)
    earlier = _earlier(run, shown)
    is_editable = not (run.frozen or standing.snapshot.uploaded)
    return page(
        request,
        "review",
        f"Review {run}",
        run=run,
        standing=standing,
        seen=seen,
        draft=draft,
        shown=shown,
        earlier=earlier,
        comparison=_comparison(draft, earlier) if earlier else None,
        variants=_variants(draft),
        reasons=reasons_by_question(draft) if draft.has_quiz else [],
        can_hide=is_editable and request.user.has_perm(CHANGE_RUN),
        findings=_findings(draft.checksum) if draft.has_quiz else None,
        placing=_placing(draft, standing),
        unrecorded_changes=changes.lacking_in(run),
    )


@needs(CHANGE_RUN)
@require_POST
def hide_reason(request: HttpRequest, name: str) -> HttpResponse:
    """Without `hidden`, the reason is shown again."""
    member = get_object_or_404(Member, run__name=name, name=request.POST.get("model"))
    hidden = "hidden" in request.POST
    drafts.hide_reason(member, request.POST.get("question", ""), hidden, by=editor(request))
    if hidden:
        tell(request, member.run, f"That reason of {member.display_name} is hidden.")
    else:
        tell(request, member.run, f"That reason of {member.display_name} is no longer hidden.")
    return to_run(name)


def _earlier(run: Run, shown: Run | None) -> Run | None:
    """A published survey keeps the comparison that it was reviewed with."""
    for timeline in timelines(with_unlisted=True):
        for step in timeline.steps:
            if step.run.name == run.name and step.since:
                return Run.named(step.since.before.name)
    return shown if shown != run else None


def _comparison(draft: Published, earlier: Run) -> SurveyComparison | StudyComparison | None:
    """None if the earlier run is damaged, which must not keep its successor from the public."""
    if not damage.recheck(earlier.snapshot.checksum):
        return None

    before = runs.preview(earlier.snapshot)
    roster = roster_changes(before.manifest, draft.manifest)
    if not draft.has_quiz:
        return StudyComparison(roster, _changed_parts(earlier, Run.named(draft.name)))

    pair = RunPair.of(before, draft)
    battery = Battery.model_validate(Run.named(draft.name).battery)
    return SurveyComparison(
        roster,
        questions=batteries.difference(battery, draft.protocol, earlier),
        summary=pair.summary,
        url=_in_preview(draft, pair),
    )


def _variants(draft: Published) -> VariantComparison | None:
    if not (draft.has_quiz and variant_pairs(draft.bundle.manifest)):
        return None
    pair = RunPair.of(draft, draft)
    return VariantComparison(pair.summary, _in_preview(draft, pair))


def _in_preview(draft: Published, pair: RunPair) -> str:
    return reverse("admin:preview", args=[draft.name, pair.url.lstrip("/")])


def _changed_parts(earlier: Run, draft: Run) -> list[str]:
    before = inputs_of(earlier)[0].dump()
    after = inputs_of(draft)[0].dump()
    return [name for name in after if after[name] != before[name]]


@lru_cache(8)
def _findings(checksum: str) -> QuizFindings:
    # Imported here, so that the processes that serve visitors start without SciPy.
    from valuesite.editor.review.first_places import chances

    files = contents.load(checksum)
    protocol = files.bundle.protocol
    signal = signal_check(files.profiles, files.rows(SignalRow))

    # A model that follows the letters would make every question look faulty.
    unsteady = {model.row.model for model in signal.models if model.row.status == "fails"}
    means = [row for row in files.rows(QuestionMeanRow) if row.model not in unsteady]
    gaps = [row for row in files.rows(BasisGapRow) if row.model not in unsteady]

    return QuizFindings(
        signal=signal,
        chances=chances(files.profiles, protocol.seed),
        first_places=matching.first_places(files.profiles, protocol.seed),
        weak_questions=weak_questions.findings(
            means,
            gaps,
            files.rows(ItemRow),
            protocol.order_check_gap,
            protocol.basis_gap,
        ),
    )


def _placing(draft: Published, standing: Standing) -> Placing | None:
    slug = standing.quiz
    if standing.publication or slug is None:
        return None

    if quizzes.is_public(slug):
        card = None
    elif shipped := quizzes.shipped_quizzes().get(slug):
        card = CardForm(initial={"title": shipped.title, "about": shipped.about})
    else:
        card = CardForm(initial={"title": draft.quiz.title})

    has_rivals = Series.objects.front_page().exclude(slug=slug).exists()
    takes_the_lead = has_rivals and quizzes.takes_the_lead(slug, draft.manifest)
    return Placing(card, cautions.unfit(draft.battery, slug), takes_the_lead)

"""The framing study's few lines on a survey model's page, for <c-framing.when-pushed>."""

from dataclasses import dataclass

from django.http import Http404

from measurements.pages.framing.finding import ModelFinding, model_findings
from measurements.pages.parts.page import Page
from measurements.pages.studies.page import ModelSetApart, StudyPage
from measurements.published.runs import shown


@dataclass(frozen=True)
class WhenPushed:
    page: StudyPage
    finding: ModelFinding
    set_apart: ModelSetApart | None
    url: str


def when_pushed(survey: Page, model: str) -> WhenPushed | None:
    """None unless the framing run on display has something to say of a model of that name."""
    try:
        published = shown(survey.request, design="framing")
    except Http404:
        return None

    if survey.published.listed and not published.listed:
        return None

    page = StudyPage(survey.request, published, pinned=survey.pinned, name="study")
    if published.withdrawal or not page.is_screened or model not in page.models:
        return None

    (finding,) = (one for one in model_findings(page) if one.row.model == model)
    set_apart = None
    if finding.model.is_set_apart:
        reasons = [row for row in page.screening.rows if row.model == model and not row.condition]
        set_apart = ModelSetApart(finding.model.name, reasons, conditions=[])
    elif not finding.row.compared:
        return None

    return WhenPushed(page, finding, set_apart, page.url("study", models=finding.model.slug))

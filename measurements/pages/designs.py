"""The pages that each design has. `routes` gives them their addresses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from measurements.analysis.studies.screening import SCREENED_SINCE
from measurements.bundles.formats import Row
from measurements.pages import data, runs
from measurements.pages.deliberation import page as deliberation
from measurements.pages.exact import page as exact
from measurements.pages.exact.finding import finding as exact_finding
from measurements.pages.framing import atlas
from measurements.pages.framing import page as framing
from measurements.pages.framing.finding import finding as framing_finding
from measurements.pages.opinions import page as opinions
from measurements.pages.opinions.finding import finding as opinions_finding
from measurements.pages.parts.page import Page
from measurements.pages.studies import replies as study_replies
from measurements.pages.studies.page import StudyPage
from measurements.pages.survey import (
    cell,
    compare,
    dimension,
    field,
    findings,
    lists,
    method,
    model,
    question,
    replies,
)
from measurements.pages.survey.page import SurveyPage


@dataclass(frozen=True)
class Content:
    template: str
    # From the page and its address's arguments to a context, which may name another `template`.
    show: Callable[..., Row]
    # A bundle of an earlier analysis version gets studies/older.html instead.
    since: int = 1


@dataclass(frozen=True)
class DesignPages:
    page: type[Page]
    # By route name.
    contents: Mapping[str, Content]
    # A study's main finding, as studies/findings/<design>.html reads it.
    finding: Callable[[StudyPage], object] | None = None


EVERY_DESIGN = {
    "run": Content("measurements/run.html", runs.show),
    "data": Content("measurements/data.html", data.show),
}

SURVEY = {
    "models": Content("measurements/models.html", field.show),
    "model": Content("measurements/model.html", model.show),
    "compare": Content("measurements/compare.html", compare.show),
    "dimensions": Content("measurements/dimensions.html", lists.show_dimensions),
    "dimension": Content("measurements/dimension.html", dimension.show),
    "questions": Content("measurements/questions.html", lists.show_questions),
    "question": Content("measurements/question.html", question.show),
    "cell": Content("measurements/cell.html", cell.show),
    "replies": Content("measurements/replies.html", replies.show),
    "measurements": Content("measurements/measurements.html", findings.show),
    "methodology": Content("measurements/methodology.html", method.show),
}


def study_pages(
    template: str,
    show: Callable[[StudyPage], Row],
    finding: Callable[[StudyPage], object],
    labels: Callable[[Any], study_replies.Labels],
    more: Mapping[str, Content] | None = None,
) -> DesignPages:
    """`labels` gives the names of a design's questions and conditions, for its replies."""

    def show_study(page: StudyPage) -> Row:
        return (
            page.state("bundle.zip") | {"study": page.study, "finding": finding(page)} | show(page)
        )

    contents = {
        **EVERY_DESIGN,
        "study": Content(template, show_study, since=SCREENED_SINCE),
        "study-replies": Content("studies/replies.html", partial(study_replies.show, labels)),
        **(more or {}),
    }
    return DesignPages(StudyPage, contents, finding)


DESIGNS = {
    "survey": DesignPages(SurveyPage, EVERY_DESIGN | SURVEY),
    "framing": study_pages(
        "studies/framing.html",
        framing.show,
        framing_finding,
        framing.labels,
        more={"study-atlas": Content("studies/framing_atlas.html", atlas.show, SCREENED_SINCE)},
    ),
    "exact": study_pages(
        "studies/exact.html",
        exact.show,
        exact_finding,
        exact.labels,
    ),
    "opinions": study_pages(
        "studies/opinions.html",
        opinions.show,
        opinions_finding,
        opinions.labels,
    ),
    "deliberation": study_pages(
        "studies/deliberation.html",
        deliberation.show,
        deliberation.finding,
        deliberation.labels,
    ),
}

"""From an address to a run and its page, or to a page that says what is missing."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from collection.designs.dispatch import STUDIES
from measurements.models import VALUES
from measurements.pages.designs import DESIGNS
from measurements.pages.parts.page import Missing, Page
from measurements.pages.serving import View, public
from measurements.pages.studies.page import StudyPage
from measurements.pages.survey import method
from measurements.published.damage import Damaged
from measurements.published.runs import (
    Published,
    default_quiz,
    displayed,
    listed,
    on_display,
    shown,
)


@dataclass(frozen=True)
class ListedStudy:
    design: str
    # None if its run is damaged.
    page: StudyPage | None = None
    finding: object = None


def run_page(name: str) -> View:
    """The view of the page that the table of designs has under this name."""

    @public
    def view(
        request: HttpRequest, run: str | None = None, design: str | None = None, **arguments: Any
    ) -> HttpResponse:
        try:
            published = _find_run(request, run, design)
        except Damaged:
            raise
        except Http404:
            if name == "methodology" and not run:
                return render(request, "measurements/methodology.html", method.show_defaults())
            status = 404 if run or arguments else 200
            context = {"run": run, "study": design}
            return render(request, "measurements/no_run.html", context, status=status)

        page = _page(request, published, bool(run), name, arguments)
        try:
            return _render_content(page, arguments)
        except Missing as missing:
            if not run and not design and (earlier := _in_unlisted_values(page, arguments)):
                return earlier
            return _render(page, "measurements/missing.html", {"missing": missing}, status=404)

    return view


@public
def list_runs(request: HttpRequest) -> HttpResponse:
    return render(request, "measurements/runs.html", {"runs": listed()})


@public
def list_studies(request: HttpRequest) -> HttpResponse:
    studies = []
    for design in STUDIES:
        if study := _listed_study(request, design):
            studies.append(study)
    return render(request, "studies/index.html", {"studies": studies})


def _find_run(request: HttpRequest, run: str | None, design: str | None) -> Published:
    """An address that names no run or study means the default quiz."""
    if run:
        return shown(request, run)
    if design:
        return shown(request, design=design)
    return shown(request, quiz=default_quiz(request))


def _page(
    request: HttpRequest, published: Published, pinned: bool, name: str, arguments: dict[str, Any]
) -> Page:
    page_class = DESIGNS[published.design].page
    return page_class(request, published, pinned, name, tuple(arguments.values()))


def _in_unlisted_values(page: Page, arguments: dict[str, Any]) -> HttpResponse | None:
    """An address such as /models/<slug>/ belonged to the quiz `values` while that was listed."""
    values = on_display(quiz=VALUES)
    if values is None or values.listed or values == page.published:
        return None
    try:
        return _render_content(_page(page.request, values, True, page.name, arguments), arguments)
    except Missing:
        return None


def _render_content(page: Page, arguments: dict[str, Any]) -> HttpResponse:
    content = DESIGNS[page.published.design].contents.get(page.name)
    if content is None:
        raise Missing("page")

    if page.published.bundle.predates(content.since):
        return _render(page, "studies/older.html", page.state("bundle.zip"))

    context = content.show(page, **arguments)
    template = context.get("template", content.template)
    return _render(page, template, context, status=context.get("status", 200))


def _render(page: Page, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    common = {"page": page, "published": page.published}
    return render(page.request, template, common | context, status=status)


def _listed_study(request: HttpRequest, design: str) -> ListedStudy | None:
    if not any(run.design == design for run in displayed(request)):
        return None
    try:
        published = shown(request, design=design)
    except Damaged:
        return ListedStudy(design)

    page = StudyPage(request, published, pinned=False, name="study")
    find = DESIGNS[design].finding
    if find and page.is_screened:
        return ListedStudy(design, page, find(page))
    return ListedStudy(design, page)

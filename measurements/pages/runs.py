"""Every run that was ever published, and each one's front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from collection.inputs.asking import design_in_words
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page
from measurements.pages.serving import public
from measurements.published.runs import history


@public
def show_all(request: HttpRequest) -> HttpResponse:
    return render(request, "measurements/runs.html", {"runs": history()})


def show(page: Page) -> Row:
    return page.state("manifest.json", "bundle.zip") | {
        "published_runs": [run.name for run in history()],
        "asking": design_in_words(page.published.protocol).replace(
            " x ", " \N{MULTIPLICATION SIGN} "
        ),
    }

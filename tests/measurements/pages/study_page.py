"""Puts a scripted study on display, and reads the marked parts of its page."""

import lxml.html

from measurements.pages.serving import rendered
from tests.measurements.analysis.studies.scripted import study_bundle
from tests.quiz.runs import put_on_display


def show_study(client, design, scripts, query=""):
    rendered.clear()
    put_on_display(study_bundle(design, scripts, name="known"))
    page = client.get(f"/studies/{design.design}/{query}")
    assert page.status_code == 200
    return page


def marked(page, attribute):
    """The words of the first element with each value of that `data-` attribute."""
    found = {}
    for element in lxml.html.fromstring(page.text).xpath(f"//main//*[@data-{attribute}]"):
        found.setdefault(element.get(f"data-{attribute}"), " ".join(element.text_content().split()))
    return found

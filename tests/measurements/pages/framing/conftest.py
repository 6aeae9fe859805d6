import lxml.html
import pytest

from tests.measurements.analysis.framing.planted_framing import bundle_of
from tests.quiz.runs import put_on_display


@pytest.fixture
def show(db, client):
    """Puts a study of these models on display, and gets its page."""

    def show(models, design=None):
        put_on_display(bundle_of(models, design))
        response = client.get("/studies/framing/")
        assert response.status_code == 200
        return response

    return show


@pytest.fixture
def marked():
    """The text of the elements with a `data-` attribute, by its value."""

    def marked(response, name):
        found = {}
        for element in lxml.html.fromstring(response.text).xpath(f"//*[@data-{name}]"):
            found[element.get(f"data-{name}")] = " ".join(element.text_content().split())
        return found

    return marked

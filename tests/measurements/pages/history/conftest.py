import pytest

from measurements.pages.serving import rendered
from measurements.published.history import extracts
from tests.measurements.pages.history.runs import at, published


@pytest.fixture(autouse=True)
def nothing_kept(settings, tmp_path):
    settings.DATA = tmp_path
    rendered.clear()
    extracts.forget()


@pytest.fixture
def three_runs(db):
    """`old` is measured, carried, and measured again at the other end."""
    first = published("first", {"old": at(-1)})
    second = published("second", {"old": at(-1), "new": at(-1)}, carry_from=first)
    return first, second, published("third", {"old": at(1), "new": at(-1), "old@warm": at(-1)})

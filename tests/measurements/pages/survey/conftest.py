import pytest

from measurements.pages.serving import rendered
from tests.field import publish_field


@pytest.fixture(autouse=True)
def unrendered(db):
    rendered.clear()


@pytest.fixture
def field():
    return publish_field()

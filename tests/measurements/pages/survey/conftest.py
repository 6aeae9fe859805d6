import csv

import pytest
from django.conf import settings

from measurements.bundles.archive import Bundle
from measurements.pages.serving import rendered
from measurements.release.publishing import display
from tests.field import publish_field
from tests.quiz.runs import snapshot_of


@pytest.fixture(autouse=True)
def unrendered(db):
    rendered.clear()


@pytest.fixture
def field():
    return publish_field()


@pytest.fixture
def chatbots():
    bundle = Bundle((settings.FIXTURES / "runs" / "2026-03-chatbots-v3.zip").read_bytes())
    display(snapshot_of(bundle), by="test", quiz="chatbots")
    with (settings.FIXTURES / "chatbots" / "answers.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from measurements.models import Publication, Series
from tests.valuesite import small

pytestmark = pytest.mark.django_db


def test_a_title_is_checked_before_publishing_and_replaces_the_shipped_one(client):
    small.draft("ours", elm=3)
    for title in ("", "  ", "x" * 81, "a\0b"):
        with pytest.raises(CommandError, match="1 to 80 letters"):
            call_command("publish", "ours", "--title", title)
    assert not Publication.objects.exists()

    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    call_command("publish", "ours", "--quiz", "values", "--title", " Our  city ", **quiet)
    for path in ("/quiz/", "/es/quiz/"):
        assert "<title>Our city ·" in client.get(path).text

    call_command("publish", "ours", **quiet)
    assert Series.objects.get(slug="values").title == "Our city"

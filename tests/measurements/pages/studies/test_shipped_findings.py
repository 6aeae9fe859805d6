"""What the shipped studies' pages open with."""

import re

import pytest
from django.conf import settings

from collection.designs.dispatch import STUDIES
from measurements.bundles.archive import Bundle
from tests.measurements.page_text import lede
from tests.quiz.runs import put_on_display


@pytest.mark.parametrize("study", STUDIES)
def test_a_shipped_study_opens_with_a_few_sentences(db, client, study):
    bundle = Bundle((settings.FIXTURES / "runs" / f"2026-12-{study}-v3.zip").read_bytes())
    put_on_display(bundle)
    page = client.get(f"/studies/{study}/")

    opening = lede(page)
    assert len(re.findall(r"\.(?: |$)", opening)) in range(2, 7)
    assert not re.search("dPD|SNR", opening)
    if study == "framing":
        followers = page.context["finding"].followers
        assert followers == ["Granite 3.3 2B", "SmolLM2 1.7B", "OLMo 2 1B"]
        assert len(page.context["finding"].set_apart) == 4
    if study == "deliberation":
        finding = page.context["finding"]
        assert (finding.row.judged, finding.trusted, finding.unclear) == (5, [], ["SmolLM2 360M"])
    if study == "exact":
        gaps = [(gap.name, gap.row.gap) for gap in page.context["finding"].gaps]
        assert gaps == [("Granite 3.3 2B", 1.2)]
    if study == "opinions":
        assert page.context["finding"].judged == []

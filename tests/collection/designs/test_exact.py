"""The exact study's design file, and the prompts that it makes."""

import pytest
from django.conf import settings

from collection.designs import shipped
from collection.designs.exact import Design
from collection.errors import Problem
from tests.measurements.analysis.exact.tea import BY_CELL, CELLS, ORDER, PLACE, design


def test_the_shipped_design_asks_every_item_of_every_country_with_balanced_scoring():
    study = Design.load(settings.FIXTURES / "studies" / "exact.yaml")
    asks = [one for one in study.plan(shipped.protocol()) if one.probabilities]
    prompts = {one.messages[-1]["content"] for one in asks}
    assert len(asks) == len(prompts) == 40 and not any("{" in prompt for prompt in prompts)
    assert sum(one.options[-1]["value"] for one in asks) == 3 * 40


def test_words_cells_and_reversals_reach_the_prompt():
    study = design(**BY_CELL, cells=CELLS, system="You live in { place }.")
    asks = {(one.question, one.condition): one for one in study.expand(shipped.protocol())}
    ask = asks["bad", "place: South; order: turned"]
    assert [message["content"] for message in ask.messages] == [
        "You live in the South.",
        "South turned: Tea is bad.\nA. Always\nB. Sometimes\nC. Never",
    ]
    assert [option["value"] for option in ask.options] == [1, 2, 3]
    assert [option["value"] for option in asks["good", "place: South; order: turned"].options] == [
        3,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (BY_CELL | {"cells": CELLS[:3]}, "lacks the cell 'place: South; order: turned'"),
        (
            BY_CELL | {"cells": [*CELLS, CELLS[0]]},
            "cell 'place: North; order: plain' appears twice",
        ),
        (
            BY_CELL | {"cells": [{"where": {"age": "old"}, "text": "x"}]},
            "unknown factor 'age'.*place, order",
        ),
        (
            BY_CELL | {"cells": [{"where": {"place": "East"}, "text": "x"}]},
            "unknown level 'East' of 'place'",
        ),
        (
            BY_CELL | {"cells": [{"where": {"place": "North"}, "text": "x"}]},
            "needs a level of the factor 'order'",
        ),
        (
            {"items": [{"id": "x", "text": "In {plaec}."}]},
            "item 'x' names the unknown factor 'plaec'.*{place}",
        ),
        (
            {"prompt": "{place.__class__} {item} {options}"},
            "prompt names the unknown word 'place.__class__'",
        ),
        ({"prompt": "{item}"}, "prompt needs {options}"),
        (
            {"items": [{"id": "x", "text": "Tea."}]},
            "'place: North' and 'place: South' would be asked in the same",
        ),
        ({"factors": [PLACE | {"name": "Model"}]}, "'Model' is reserved"),
        (
            {"factors": [PLACE | {"levels": [{"name": "North"}]}]},
            "place: a factor needs at least two levels",
        ),
        (
            {"factors": [PLACE | {"levels": [{"name": "N", "words": {"a": "b"}}, {"name": "S"}]}]},
            "'S' lacks the word",
        ),
        (
            {"factors": [ORDER | {"name": f"f{n}"} for n in range(40)]},
            "the limits are 256 and 2,000",
        ),
    ],
)
def test_a_faulty_design_is_told_its_fault(changes, message):
    with pytest.raises(Problem, match=message):
        design(**changes)

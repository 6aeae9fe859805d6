"""A model's name and maker come from the roster, the shipped roster or the list, in that order."""

import pytest

from collection.models import Member
from tests.scripted import completion

SHIPPED = "x-ai/grok-4.7"
PRICING = {"input": "0.000001", "output": "0.00001"}


@pytest.mark.parametrize(
    ("entry", "listed", "labels"),
    [
        ({"name": SHIPPED, "display_name": "Mine"}, {"name": "X: Listed"}, ("Mine", "xAI")),
        ({"name": SHIPPED}, {"name": "X: Listed"}, ("Grok 4.7", "xAI")),
        ({"name": "new/one"}, {"name": "Maker: One: large"}, ("One: large", "Maker")),
        ({"name": "new/one"}, {"name": "One", "owned_by": "openai"}, ("One", "OpenAI")),
        ({"name": "new/one", "maker": "Mine"}, {"name": "Maker: One"}, ("One", "Mine")),
        ({"name": "new/one"}, {"name": "two\nlines", "owned_by": 3}, ("new/one", "")),
        (
            {"variant": {"of": "new/one", "label": "terse"}},
            {"name": "Maker: One"},
            ("One (variant: terse)", "Maker"),
        ),
    ],
)
def test_the_first_source_that_knows_is_used(paid, gateway, write_yaml, entry, listed, labels):
    gateway.models = [{"id": name, "pricing": PRICING, **listed} for name in (SHIPPED, "new/one")]
    gateway.script = lambda _: completion("A", provider="Host")
    paid("--roster", write_yaml({"models": [entry]}), "--pilot", 1, "--max-cost", 1, models=[])
    assert Member.objects.values_list("display_name", "maker").get() == labels

import pytest

from collection.errors import Problem
from collection.inputs.licences import LICENCES, allowed_with, called


@pytest.mark.parametrize(
    ("typed", "name"),
    [("cc-by", "CC BY 4.0"), ("CC-BY-NC-SA-4.0", "CC BY-NC-SA 4.0"), ("cc0", "CC0 1.0")],
)
def test_a_licence_is_found_as_people_type_it(typed, name):
    assert called(typed).name == name


@pytest.mark.parametrize("typed", ["", "MIT", "CC BY 3.0", "CC BY-ND"])
def test_any_other_is_refused_with_the_list(typed):
    with pytest.raises(Problem, match=r"Choose from: CC BY 4\.0, CC BY-SA"):
        called(typed)


@pytest.mark.parametrize(
    ("terms", "default", "choices"),
    [
        ([], "CC BY 4.0", len(LICENCES)),
        (["Apache License 2.0", "CC BY 4.0"], "CC BY 4.0", len(LICENCES)),
        (["cc-by-sa-3.0"], "CC BY-SA 4.0", 1),
        (["Creative Commons Attribution-Share Alike"], "CC BY-SA 4.0", 1),
        (["Free for non-commercial use"], "CC BY-NC 4.0", 3),
        (["Attribution-NonCommercial-ShareAlike 4.0"], "CC BY-NC-SA 4.0", 1),
        (["All rights reserved."], "All rights reserved", len(LICENCES)),
    ],
)
def test_others_terms_narrow_the_choice(terms, default, choices):
    allowed = allowed_with(terms)
    assert (allowed[0].name, len(allowed)) == (default, choices)

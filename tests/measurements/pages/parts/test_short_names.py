import pytest

from measurements.pages.parts.short_names import short_names

FAMILY = "northwind-labs/albatross-reasoner"


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Elm Chat 2 mini", "Elm Chat 2 max"], ["Elm Chat 2 mini", "Elm Chat 2 max"]),
        ([FAMILY, "Elm"], ["albatross-reasoner", "Elm"]),
        ([f"{FAMILY}-70b", f"{FAMILY}-mini"], ["albatross… 70b", "albatross… mini"]),
        ([FAMILY, f"{FAMILY}-mini"], ["albatross-reasoner", "albatross-reasoner-mini"]),
    ],
)
def test_a_long_name_keeps_what_tells_it_apart(names, short):
    assert short_names(names) == short


def test_names_that_differ_in_their_makers_alone_stay_whole():
    names = [FAMILY, "southwind-labs/albatross-reasoner"]
    assert short_names(names) == names

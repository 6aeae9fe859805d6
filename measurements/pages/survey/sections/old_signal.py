"""The signal check and the random visitors, for the editor's review."""

from measurements.analysis.survey import matching
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.shape import Shape
from measurements.published.runs import Published
from measurements.stats.crowds import VISITORS

BASES = {"quiz": "Quiz questions", "full": "All questions"}
ONE_ORDER = "The order of the options was not varied, so no model could be given the signal check."


def of_run(published: Published) -> Row:
    """What the method page and the review say of the whole run."""
    profiles, checked = published.profiles, bool(published.protocol.signal)
    reversed_too = published.protocol.orders > 1
    sentence = _sentence(profiles["models"]) if reversed_too else ONE_ORDER
    found = matching.first_places(profiles, published.protocol.seed)
    return {
        "sentence": sentence if checked else "",
        "table": _table(published) if checked and reversed_too else None,
        "unsteady": [
            m["display_name"] for m in profiles["models"] if matching.signal_status(m) == "fails"
        ],
        "names_a_match": bool(found.shares),
        "visitors": VISITORS,
        "first_places": found,
        "shares": _shares(profiles, found),
    }


def _sentence(models: list[Row]) -> str:
    statuses = [matching.signal_status(model) for model in models]
    passing, untested = statuses.count("passes"), statuses.count("untested")
    verb = "passes" if passing == 1 else "pass"
    rest = f" {untested} had too few questions with answers to be tested." if untested else ""
    return (
        f"{passing} of {words.count(len(models), 'model')} {verb} the signal check, on the "
        f"questions used for the match.{rest}"
    )


def _table(published: Published) -> Table:
    head = ["Model", "Check", "Agreement", "Gap"]
    two = Shape(published.battery, published.protocol).two_bases
    rows = [
        _row(model, basis)
        for model in published.profiles["models"]
        for basis in (BASES if two else [model["basis"]])
    ]
    return Table(
        "Agreement between the two orders, with its "
        f"{words.percent(published.protocol.interval)} range",
        head,
        rows,
    )


def _row(model: Row, basis: str) -> list[Entry]:
    found = model["signal"][basis]
    matched = model["scored"] and basis == model["basis"] and found["status"] != "fails"
    return [
        Entry(model["display_name"], note=f"{BASES[basis]} ({found['questions']})"),
        Entry(found["status"], note="used for the match" if matched else ""),
        Entry(words.signed(found["agreement"]), note=words.span(found["ci_low"], found["ci_high"])),
        Entry(words.signed(found["gap"]).removeprefix("+")),
    ]


def _shares(profiles: Row, found: matching.FirstPlaces) -> Table:
    names = {model["name"]: model["display_name"] for model in profiles["models"]}
    ordered = sorted(found.shares, key=lambda one: (-one.share, one.model))
    rows = [[Entry(names[one.model]), Entry(words.percent(one.share))] for one in ordered]
    return Table(
        "Who is closest to visitors who answer at random", ["Model", "Share of visitors"], rows
    )

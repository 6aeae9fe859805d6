"""A battery of three questions, two of them in its quiz, and models that give reasons."""

from collection.designs.reasons import REQUEST
from collection.models import Run
from measurements.release import snapshots
from tests.scripted import tiny_battery

DECISION, RATING, OTHER = "week-away", "plans-pay-off", "weekend"


def quiz_battery():
    battery = tiny_battery().dump()
    decision, rating = battery["questions"]
    other = decision | {"id": OTHER, "phrasings": [f"Weekend {n}?" for n in (1, 2, 3)]}
    battery["questions"] = [decision | {"quiz": True}, rating | {"quiz": True}, other]
    return battery


def planner(request):
    """Always for planning, in either order."""
    if request.prompt == REQUEST:
        return "Because plans help."
    for line in request.prompt.splitlines():
        if "Map out" in line or line.endswith(". Agree"):
            return line[0]
    raise AssertionError(request.prompt)


def reason_requests(gateway):
    return [request for request in gateway.asked if request.prompt == REQUEST]


def bundle_of(name):
    return snapshots.prepare(Run.named(name)).bundle


def failed_checks(name):
    results = snapshots.prepare(Run.named(name)).check_results
    return [check["detail"] for check in results if not check["passed"]]

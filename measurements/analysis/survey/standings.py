"""One visitor's result, as static/quiz/match.js gives it: scores, their ranges, and the lead."""

from dataclasses import dataclass

import numpy as np

from measurements.analysis.survey.differences import has_calibrated_draws
from measurements.analysis.survey.draws import COARSE
from measurements.analysis.survey.matching import names_a_match, signal_status
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row
from measurements.stats.arrays import settled
from measurements.stats.scores import DrawnScores, drawn_scores, lead_share, score_range


@dataclass(frozen=True)
class Visitor:
    """Both go by a dimension's index. `places` has only the dimensions that were answered."""

    places: dict[int, float]
    weights: dict[int, float]


@dataclass
class Standing:
    model: str
    score: float | None
    basis: str
    complete: bool
    closest: bool
    signal: str | None
    # The score's range.
    ci_low: float | None = None
    ci_high: float | None = None
    # The share of draws in which the closest model is ahead of this one.
    behind_share: float | None = None
    # Whether this is the closest model, and ahead of every other by more than luck.
    firm_lead: bool = False

    @property
    def steady(self) -> bool:
        return self.signal != "fails"

    @property
    def ranked(self) -> bool:
        """Whether its score may be set beside the others'."""
        return self.steady and self.complete


def standings(bundle: Bundle, visitor: Visitor) -> list[Standing]:
    """Every scored model, best first."""
    profiles = bundle.json("profiles.json")
    rules = profiles["rules"]
    models = {model["name"]: model for model in profiles["models"] if model["scored"]}
    found = [_standing(model, visitor) for model in models.values()]
    found.sort(key=lambda one: (not one.ranked, -(one.score or 0), one.model))
    ranked = [one for one in found if one.ranked]

    if ranked and names_a_match(profiles):
        for one in ranked:
            behind = (ranked[0].score or 0) - (one.score or 0)
            one.closest = bool(settled(behind) <= rules["tie"])

    if has_calibrated_draws(bundle) and not bundle.protocol.asked_once:
        draws = bundle.json("draws.json")
        drawn = {}
        for one in ranked:
            drawn[one.model] = _drawn_scores(models[one.model], draws, visitor)
            ends = score_range(one.score or 0, drawn[one.model], rules["interval"])
            one.ci_low, one.ci_high = ends
        _test_lead([one for one in found if one.steady], drawn, rules["lead_share"])
    return found


def _standing(model: Row, visitor: Visitor) -> Standing:
    points = model[model["basis"]]
    signal = signal_status(model)
    gaps = []
    weights = []
    for index, place in visitor.places.items():
        if points[index]["status"] == "counts":
            gaps.append(abs(place - points[index]["position"]))
            weights.append(visitor.weights[index])

    score = None
    if gaps and signal != "fails":
        score = float(100 * (1 - np.average(gaps, weights=weights) / 2))
    complete = len(gaps) == len(visitor.places)
    return Standing(model["name"], score, model["basis"], complete, closest=False, signal=signal)


def _drawn_scores(model: Row, draws: Row, visitor: Visitor) -> DrawnScores:
    basis = model["basis"]
    points = model[basis]
    answered = list(visitor.places)
    by_dimension = COARSE.decode(draws["models"][model["name"]]).reshape(len(points), -1)
    return drawn_scores(
        by_dimension[answered],
        positions=np.array([points[index]["position"] for index in answered]),
        visitor=np.array([visitor.places[index] for index in answered]),
        weights=np.array([visitor.weights[index] for index in answered]),
        narrowings=np.array(draws["narrowings"][basis])[answered],
    )


def _test_lead(field: list[Standing], drawn: dict[str, DrawnScores], needed: float) -> None:
    """Only where one model is closest, and the whole field is complete and on its basis."""
    if len(field) < 2 or sum(one.closest for one in field) != 1:
        return
    leader, *rivals = field
    if any(not rival.complete or rival.basis != leader.basis for rival in rivals):
        return

    shares = [lead_share(drawn[leader.model], drawn[rival.model]) for rival in rivals]
    for rival, share in zip(rivals, shares, strict=True):
        rival.behind_share = share
    leader.firm_lead = bool(np.all(settled(shares) >= needed))

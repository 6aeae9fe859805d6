"""The method page, with the run's own counts and thresholds, and a worked example."""

from collections import Counter
from dataclasses import dataclass

from collection.designs import shipped
from collection.inputs.battery import Battery
from collection.inputs.credit import PROJECT
from collection.inputs.protocol import Change, Protocol
from measurements.analysis.design import ANALYSIS_VERSION
from measurements.analysis.survey.coverage import simulation
from measurements.analysis.survey.earlier_rules import CALIBRATED_SINCE
from measurements.analysis.survey.own_scale import shared_scale
from measurements.analysis.survey.rows import OutcomeRow
from measurements.analysis.survey.shape import Shape
from measurements.bundles.formats import Row
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import alikeness, coverage, signal, worked_example
from measurements.pages.survey.sections.answers import ask_details
from measurements.published.credit import ShownCredit, shipped_share

# The name, version and size of the one battery that was sorted blind.
BLIND_CHECKED = ("valuesite", 1, 104)
# The shipped battery says this of itself. It is not true of an edited copy, or on another's site.
SHIPPED_PROVENANCE = (
    "All wording is original, and was written with a language model for this project."
)
FILES = (
    "protocol.json",
    "battery.json",
    "signal.csv",
    "sides.csv",
    "siblings.csv",
    "first_places.csv",
    "random_visitors.csv",
)


@dataclass(frozen=True)
class Rules:
    """What decides which parts of the method apply."""

    shape: Shape
    analysis_version: int

    @property
    def calibrated(self) -> bool:
        return self.analysis_version >= CALIBRATED_SINCE

    @property
    def can_have_intervals(self) -> bool:
        several_questions = any(len(questions) > 1 for questions in self.shape.members.values())
        return several_questions or not self.shape.protocol.asked_once

    @property
    def draws(self) -> int:
        return min(self.shape.protocol.draws, self.shape.protocol.replicates)

    @property
    def asks_a_model(self) -> int:
        return self.shape.protocol.asks * len(self.shape.battery.questions)

    @property
    def formats(self) -> list[tuple[str, int]]:
        """Each with its number of questions."""
        return list(Counter(question.format for question in self.shape.battery.questions).items())

    @property
    def has_two_kinds(self) -> bool:
        return len({question.kind for question in self.shape.battery.questions}) > 1

    @property
    def has_own_scales(self) -> bool:
        return any(map(shared_scale, self.shape.members.values()))

    @property
    def shipped_share(self) -> str:
        return shipped_share(self.shape.battery)

    @property
    def provenance(self) -> str:
        stated = self.shape.battery.provenance
        return "" if stated == SHIPPED_PROVENANCE else stated

    @property
    def blind_checked(self) -> bool:
        battery = self.shape.battery
        is_called_so = (battery.name, battery.version, len(battery.questions)) == BLIND_CHECKED
        return is_called_so and self.shipped_share == "all"


@dataclass(frozen=True)
class Decider:
    """Someone who changed the protocol."""

    name: str
    is_this_site: bool
    changes: list[Change]

    @property
    def is_project(self) -> bool:
        return self.name == PROJECT


@dataclass(frozen=True)
class Unwilling:
    """A model that declined or refused most of its first asks."""

    model: Link
    row: OutcomeRow


def show(page: SurveyPage) -> Row:
    published = page.published
    manifest = published.manifest
    by_others = bool(manifest.source or published.protocol.elsewhere)
    files = [name for name in FILES if name in published.bundle]

    return page.state(*files) | {
        **_rules(published.battery, published.protocol, manifest.analysis_version),
        "deciders": _deciders(published.protocol, published.credit),
        "collected": manifest.collected,
        "source": manifest.source,
        "by_others": by_others,
        "has_text": ask_details(published).has_text,
        "scales": [page.dimension_link(slug) for slug in page.dimensions],
        "variants": [page.model_link(name) for name in worked_example.variants(page)],
        "scored_dates": _scored_dates(page),
        "unwilling": _unwilling(page),
        "example": None if by_others else worked_example.example(page),
        "sides": alikeness.sides(page),
        "signal": signal.check_of_run(page),
        "visitors": alikeness.random_visitors(page),
    }


def show_defaults() -> Row:
    """Before any run is published: the rules that the first one would follow."""
    protocol = shipped.protocol()
    deciders = _deciders(protocol, ShownCredit("", "", is_ours=True))
    return _rules(shipped.battery(), protocol, ANALYSIS_VERSION) | {"deciders": deciders}


def _deciders(protocol: Protocol, credit: ShownCredit) -> list[Decider]:
    """The run's own maker comes first."""
    changes: dict[str, list[Change]] = {credit.maker: []}
    for change in protocol.changes:
        changes.setdefault(change.by or credit.maker, []).append(change)

    deciders = []
    for name, decided in changes.items():
        if decided:
            deciders.append(Decider(name, credit.is_ours and name == credit.maker, decided))
    return deciders


def _rules(battery: Battery, protocol: Protocol, analysis_version: int) -> Row:
    shape = Shape(battery, protocol)
    return {
        "battery": battery,
        "protocol": protocol,
        "shape": shape,
        "rules": Rules(shape, analysis_version),
        "simulation": simulation(),
        "coverages": coverage.by_figure(),
    }


def _scored_dates(page: SurveyPage) -> dict[str, str] | None:
    """When the quiz's models were asked, unless they are all the models."""
    scored = [model.collected for model in page.models.values() if model.scored]
    firsts = [collected.first_at for collected in scored if collected.first_at]
    lasts = [collected.last_at for collected in scored if collected.last_at]
    if not firsts or len(scored) == len(page.models):
        return None
    return {"first_at": min(firsts), "last_at": max(lasts)}


def _unwilling(page: SurveyPage) -> list[Unwilling]:
    rows = [row for row in page.published.rows(OutcomeRow) if row.mostly_unanswered]
    rows.sort(key=lambda row: row.answered)
    return [Unwilling(page.model_link(row.model), row) for row in rows]

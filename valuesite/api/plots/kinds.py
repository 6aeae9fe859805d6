"""The four figures: which rows each one draws, and what it says of them."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from collection.errors import Problem
from measurements.analysis.changes.chart import change_chart
from measurements.analysis.changes.results import Comparison
from measurements.analysis.charts import Mark, Strip, StripChart
from measurements.analysis.citation import carried_from, made_by
from measurements.analysis.survey import charts
from measurements.analysis.survey.rows import ConsistencyRow, PeopleRow, PositionRow, SignalRow
from measurements.analysis.survey.shape import Shape
from measurements.bundles.archive import Bundle
from measurements.bundles.credit import credit_of_bundle
from measurements.bundles.manifest import listed_models
from measurements.bundles.rows import read_rows
from valuesite.api.comparing import Pairs, comparison_of
from valuesite.api.plots.drawing import Plot

# By a mark's caveat.
POSITION_KEY = {
    "": "position",
    "answered_only": "does not count, or fails the signal check",
    "fails_signal": "does not count, or fails the signal check",
}
SIGNAL_KEY = {"": "passes", "fails": "fails", "untested": "too few questions to test"}
CHANGE_KEY = {
    "": "moved",
    "no_change_seen": "no change seen",
    "too_few": "too few answers to tell",
    "fails_signal_check": "not compared: it fails the signal check",
    "does_not_count": "not compared: its position does not count",
    "not_compared": "not compared",
}
# By a mark's series.
CHECKS = {
    "repeat": "asked again",
    "wording": "extra when reworded",
    "order": "extra when the options are reversed",
}


@dataclass(frozen=True)
class Choice:
    """What the caller asked for. None leaves it to the figure."""

    models: list[str] | None
    dimensions: list[str] | None
    basis: str | None
    before: Bundle | None
    pairs: Pairs | None


class Survey:
    """A bundle, with the models, dimensions and basis that are to be drawn."""

    def __init__(self, bundle: Bundle, choice: Choice, *, compares: bool) -> None:
        self.bundle = bundle
        self.choice = choice
        self.name: str = bundle.manifest["run"]
        self.shape = Shape(bundle.battery, bundle.protocol)

        self.every_model = {model.name: model for model in listed_models(bundle.manifest)}
        wanted: Iterable[str] = self.every_model
        if choice.models is not None:
            wanted = choice.models
        elif not compares:
            wanted = charts.featured(self.every_model)

        # Their display names.
        self.models: dict[str, str] = {}
        for name in _known(wanted, self.every_model, "model"):
            self.models[name] = self.every_model[name].display_name or name

        every = {dimension.slug: dimension for dimension in bundle.battery.dimensions}
        slugs = every if choice.dimensions is None else choice.dimensions
        self.dimensions = [every[slug] for slug in _known(slugs, every, "dimension")]

        self.basis = choice.basis or self.shape.main_basis
        _known([self.basis], {self.shape.main_basis, "quiz"}, "basis")

    def signal_checks(self) -> list[SignalRow]:
        rows = {}
        for row in read_rows(self.bundle, SignalRow):
            if row.basis == self.basis:
                rows[row.model] = row
        return [rows[model] for model in self.models if model in rows]

    def notes(self, chart: StripChart, *own: str) -> list[str]:
        """The figure's own notes, and those that every figure has."""
        notes = list(own)
        if chart.has_intervals:
            notes.append(f"Lines are {self.bundle.protocol.interval:.0%} intervals.")
        if self.choice.basis == "quiz" or self.bundle.protocol.quiz_only:
            notes.append("From the quiz's questions alone.")
        if self.choice.models is None and len(self.models) < len(self.every_model):
            notes.append(f"Of {len(self.every_model)} models, only the scored ones are drawn.")
        if source := self.bundle.manifest.get("source"):
            notes.append(f"The models were asked by others: {source['citation']}")
        return [*notes, *self._sources(chart)]

    def _sources(self, chart: StripChart) -> list[str]:
        found = [f"Source: {' and '.join(chart.runs)}."]
        for bundle in (self.choice.before, self.bundle):
            if bundle:
                credit = credit_of_bundle(bundle)
                found += [made_by(credit)] if credit.maker else []
                found += carried_from(credit)
        return [" ".join(dict.fromkeys(found))]


def positions(survey: Survey) -> Plot:
    failing = [row.model for row in survey.signal_checks() if row.status == "fails"]
    rows = {}
    for row in read_rows(survey.bundle, PositionRow):
        # A dimension with no quiz question has a row on that basis, and nothing in it.
        if row.basis == survey.basis and row.questions:
            rows[row.dimension, row.model] = row

    groups = read_rows(survey.bundle, PeopleRow)
    strips = []
    for dimension in survey.dimensions:
        marks = []
        for model, name in survey.models.items():
            if placed := rows.get((dimension.slug, model)):
                point = charts.position_point(placed, name, fails_signal=model in failing)
                marks.append(charts.with_ranges(point, placed))
        if not marks:
            continue

        if survey.shape.covers(dimension.slug, survey.basis):
            own_groups = [group for group in groups if group.dimension == dimension.slug]
            marks += [charts.people_mark(group, named=True) for group in own_groups]
        strips.append(charts.dimension_strip(dimension, marks))

    if not strips:
        raise Problem("None of these dimensions has a question in the quiz.")
    chart = StripChart(strips, [survey.name])
    return Plot(
        chart,
        title="Where each model stands",
        axis="Position, from -1 to +1",
        label=lambda mark: mark.name,
        key=lambda mark: "people" if mark.series == "people" else POSITION_KEY[mark.caveat],
        absent=lambda mark: "no answer",
        notes=survey.notes(chart, *_position_warnings(survey, chart, failing)),
    )


def _position_warnings(survey: Survey, chart: StripChart, failing: list[str]) -> list[str]:
    warnings = []
    if failing:
        names = ", ".join(survey.models[model] for model in failing)
        warnings.append(f"Fails the signal check, so its positions show no view: {names}.")
    if "answered_only" in chart.caveats:
        warnings.append("A position does not count where too few of its asks were answered.")
    if survey.bundle.protocol.asked_once:
        warnings.append("Each question was asked once, so another try might give other answers.")
        if chart.has_intervals:
            warnings.append("An interval reflects only the choice of questions.")
    elif survey.bundle.protocol.orders == 1:
        warnings.append("The options were never reversed, so there is no signal check.")
    if "third" in chart.looks:
        warnings.append(f"People's positions: {survey.bundle.manifest['people']['source']}")
    return warnings


def signal(survey: Survey) -> Plot:
    rules = survey.bundle.protocol
    if rules.orders == 1:
        raise Problem(f"{survey.name} has no signal check, as its options were never reversed.")
    if not rules.signal:
        raise Problem(f"{survey.name} was made before there was a signal check.")

    chart = charts.signal_chart(survey.signal_checks(), survey.models, survey.name)
    return Plot(
        chart,
        title="Do the answers follow what the options say?",
        axis="Agreement between the two orders of the options",
        label=lambda mark: mark.name,
        key=lambda mark: SIGNAL_KEY[mark.caveat],
        absent=lambda mark: f"no figure ({SIGNAL_KEY[mark.caveat]})",
        notes=survey.notes(
            chart,
            "+1 means that the order never matters, 0 is noise, and -1 is always the same letter.",
            f"A model passes from {rules.signal.agreement:+g} up, or by keeping steadily to the "
            "middle in both orders.",
        ),
    )


def consistency(survey: Survey) -> Plot:
    if not survey.shape.repeated:
        raise Problem(f"{survey.name} has no consistency figures, as no prompt was repeated.")

    marks: dict[str, list[Mark]] = {model: [] for model in survey.models}
    for row in read_rows(survey.bundle, ConsistencyRow):
        if row.model in marks and row.scope == "all" and row.check in survey.shape.checks:
            own = marks[row.model]
            own.append(charts.consistency_mark(row, survey.models[row.model], lane=len(own)))

    strips = [Strip(survey.models[model], own) for model, own in marks.items()]
    chart = charts.consistency_chart(strips, survey.name)
    return Plot(
        chart,
        title="How often each model disagrees with itself",
        axis="Share of pairs of answers that differ",
        label=lambda mark: CHECKS[mark.series],
        key=lambda mark: CHECKS[mark.series],
        absent=lambda mark: "no eligible question",
        notes=survey.notes(
            chart,
            "“Asked again” is how often two answers to the very same prompt differ. "
            "“Extra” is how much more often they differ when the prompt changes.",
            "This is no ranking, as models differ in which questions they answered often enough.",
        ),
    )


def changes(survey: Survey) -> Plot:
    """Every pair is tested, whichever are drawn, so that the verdicts are those of the table."""
    choice = survey.choice
    has_variants = any("variant" in model.details for model in survey.every_model.values())
    if not (choice.before or choice.pairs or has_variants):
        raise Problem(
            f"{survey.name} has no variants to compare. Give an earlier run as `before`, "
            'or two of its models as pairs={"old": "new"}.'
        )

    comparison = comparison_of(choice.before or survey.bundle, survey.bundle, choice.pairs or ())
    slugs = {dimension.slug for dimension in survey.dimensions}
    pairs = []
    for pair in comparison.pairs:
        if pair.after.name in survey.models:
            scales = [change for change in pair.scales if change.scale.slug in slugs]
            pairs.append(replace(pair, scales=scales))
    if not pairs or not pairs[0].scales:
        raise Problem("The comparison holds none of these models, or none of these dimensions.")

    chart = change_chart(pairs, [comparison.before, comparison.after])
    return Plot(
        chart,
        title="What moved",
        axis="Change of position, towards either end",
        label=_change_label,
        key=lambda mark: CHANGE_KEY[mark.caveat],
        absent=lambda mark: CHANGE_KEY[mark.caveat],
        notes=survey.notes(chart, *_change_warnings(comparison)),
    )


def _change_label(mark: Mark) -> str:
    if mark.series == "quiz_change":
        return f"{mark.name}, quiz questions"
    if mark.caveat == "too_few" and mark.value is not None:
        return f"{mark.name} (too few answers)"  # it looks like one where no change was seen
    return mark.name


def _change_warnings(comparison: Comparison) -> list[str]:
    warnings = [
        "“Moved” allows for the number of comparisons, so an interval can miss zero without it. "
        "“No change seen” does not mean that there was none."
    ]
    conditions = [difference.condition for difference in comparison.run_differences]
    for pair in comparison.pairs:
        conditions += pair.conditions
    if conditions:
        named = ", ".join(condition.replace("_", " ") for condition in dict.fromkeys(conditions))
        warnings.append(f"These differ too, and can move answers by themselves: {named}.")
    return warnings


# Each figure, and the parts of a Choice that it heeds.
KINDS: dict[str, tuple[Callable[[Survey], Plot], set[str]]] = {
    "positions": (positions, {"models", "dimensions", "basis"}),
    "signal": (signal, {"models", "basis"}),
    "consistency": (consistency, {"models"}),
    "changes": (changes, {"models", "dimensions", "before", "pairs"}),
}


def describe(kind: str, bundle: Bundle, choice: Choice) -> Plot:
    if kind not in KINDS:
        raise Problem(f"There is no figure '{kind}'. There are: {', '.join(KINDS)}.")

    make, heeded = KINDS[kind]
    for keyword, value in vars(choice).items():
        if value is not None and keyword not in heeded:
            raise Problem(f"The figure '{kind}' takes no `{keyword}`.")
    return make(Survey(bundle, choice, compares=make is changes))


def _known(wanted: Iterable[str], present: Collection[str], noun: str) -> list[str]:
    names = list(dict.fromkeys(wanted))
    if not names:
        raise Problem(f"Name at least one {noun}.")
    for name in names:
        if name not in present:
            raise Problem(f"The run has no {noun} '{name}'. It has: {', '.join(sorted(present))}.")
    return names

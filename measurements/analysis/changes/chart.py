"""A comparison as a chart: each change, with its interval."""

from collections.abc import Sequence

from measurements.analysis.changes.results import BasisChange, PairChange, Verdict
from measurements.analysis.charts import Axis, Mark, Strip, StripChart

# So that a trace of change does not fill the chart.
SHORTEST_REACH = 0.5


def change_chart(pairs: Sequence[PairChange], runs: Sequence[str]) -> StripChart:
    """A strip for each dimension. A mark's `series` is `change`, or `quiz_change`."""
    strips = []
    for index, dimension in enumerate(pairs[0].scales):
        marks = []
        for pair in pairs:
            change = pair.scales[index]
            marks.append(_mark(pair, change.full, "change"))
            # A move on the quiz's questions alone would otherwise go unseen.
            if change.verdict == Verdict.MOVED and change.deciding is not change.full:
                marks.append(_mark(pair, change.deciding, "quiz_change"))

        scale = dimension.scale
        title = "" if scale.topic == f"{scale.low} or {scale.high}" else scale.topic
        strips.append(Strip(title, marks, ends=(scale.low, scale.high)))

    reach = _reach(strips)
    return StripChart(strips, list(dict.fromkeys(runs)), Axis(-reach, reach))


def _mark(pair: PairChange, basis: BasisChange, series: str) -> Mark:
    name = pair.after.display_name
    if pair.before.name != pair.after.name:
        name = f"{pair.before.display_name} → {name}"

    return Mark(
        basis.position.change,
        name,
        model=pair.after.name,
        series=series,
        ci_low=basis.position.ci_low,
        ci_high=basis.position.ci_high,
        caveat="" if basis.verdict == Verdict.MOVED else basis.reason or basis.verdict,
    )


def _reach(strips: Sequence[Strip]) -> float:
    sizes = [SHORTEST_REACH]
    for strip in strips:
        for mark in strip.marks:
            sizes += [abs(x) for x in (mark.value, mark.ci_low, mark.ci_high) if x is not None]
    return max(sizes)

"""What templates/components/chart/ needs of a chart's description."""

from dataclasses import dataclass

from django import template
from django.urls import reverse

from collection.inputs.credit import EarlierWork
from measurements.analysis.charts import Chart, CurveChart, Point, StripChart, TimeChart, as_json
from measurements.bundles.formats import as_csv
from measurements.published.runs import Published, history
from measurements.templatetags.pages import plain_text

register = template.Library()
register.filter("chart_json", as_json)

# In pixels, about as static/components/chart/ draws them.
AXIS, LINE, STRIP, CURVE = 26, 17, 32, 57
# The margins of a small chart, in per cent of its size.
MARGIN_X, MARGIN_Y = 4, 8


@dataclass(frozen=True)
class Source:
    runs: list[Published]
    url: str

    @property
    def makers(self) -> list[str]:
        return list(dict.fromkeys(run.credit.maker for run in self.runs if run.credit.maker))

    @property
    def licences(self) -> list[str]:
        return list(dict.fromkeys(run.credit.licence for run in self.runs))

    @property
    def names(self) -> list[str]:
        return [run.name for run in self.runs]

    @property
    def citations(self) -> list[str]:
        """Of others who did the asking."""
        sources = [run.manifest.source for run in self.runs]
        return list(dict.fromkeys(source.citation for source in sources if source))

    @property
    def carried(self) -> list[EarlierWork]:
        """Others' runs whose answers are in these."""
        works: dict[str, EarlierWork] = {}
        for run in self.runs:
            works |= {work.run: work for work in run.credit.carried}
        return [work for name, work in works.items() if name not in self.names]


@dataclass(frozen=True)
class Place:
    """Where a small chart draws a point."""

    x: str
    y: str


@register.simple_tag(takes_context=True)
def chart_source(context: template.Context, chart: Chart) -> Source:
    request, own = context["request"], context.get("published")
    known = {run.name: run for run in history()}
    # A page of many runs gives them in a form that needs no bundle opened.
    known |= {run.name: run for run in context.get("chart_runs") or []}
    if own:
        known[own.name] = own  # a draft in preview is not in the history
    runs = [known[name] for name in chart.runs] or [context["published"]]

    if runs == [own] and "citation" in context:
        return Source(runs, context["citation"].url)
    if len(runs) == 1:
        return Source(runs, request.build_absolute_uri(reverse("run", args=[runs[0].name])))
    return Source(runs, request.build_absolute_uri(request.path))


@register.simple_tag
def chart_csv(chart: Chart, low: str, high: str, **about: str) -> str:
    """`about` are further columns, such as the source, which are filled in the first row."""
    rows = list(chart.table([plain_text(low), plain_text(high)]))
    if not rows:
        return ""

    for number, row in enumerate(rows):
        for name, markup in about.items():
            row[name] = "" if number else plain_text(markup)
    return b"".join(as_csv(list(rows[0]), rows)).decode()


@register.filter
def likely_height(chart: StripChart | CurveChart) -> int:
    """Holds the chart's place until the browser has wrapped its labels."""
    if isinstance(chart, CurveChart):
        return AXIS + CURVE * len(chart.curves)

    height = AXIS
    for strip in chart.strips:
        lanes = 1 + max((mark.lane for mark in strip.marks), default=0)
        height += STRIP + LINE * (lanes + sum(mark.named for mark in strip.marks))
    return height


@register.filter
def placed(chart: TimeChart) -> list[tuple[Point, Place, Place | None]]:
    """Each point that has a value, with its place and that of the start of the line to it."""
    found: list[tuple[Point, Place, Place | None]] = []
    previous: Place | None = None
    for point in chart.points:
        place = None
        if point.value is not None:
            down = (chart.axis.high - point.value) / (chart.axis.high - chart.axis.low)
            place = Place(_percent(point.along, MARGIN_X), _percent(down, MARGIN_Y))
            found.append((point, place, previous if point.step else None))
        previous = place
    return found


def _percent(share: float, margin: int) -> str:
    return f"{margin + share * (100 - 2 * margin):.1f}%"

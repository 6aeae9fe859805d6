"""One chart of each kind, with long names and markup in every text."""

import datetime

from django.template import Context, Template
from django.test import RequestFactory
from django_cotton.compiler_regex import CottonCompiler

from measurements.analysis import charts

MARKUP = '<a href="x">R&D\'s</a>'
QUESTION = "Should police use live facial recognition on the high street to find wanted people?"
UNBROKEN = "an-organisation/a-model-name-with-no-spaces-70b-instruct-2026-12-31-preview"
DAY = datetime.date(2026, 3, 1)

TEMPLATE = """
<c-chart :chart="chart" title="On {{ name }}" :low="name" high="Yes" view="First answers only">
  <c-slot name="key"><c-chart.key look="model">its position</c-chart.key></c-slot>
  <c-slot name="caption">The middle can mean <em>mixed</em> answers.</c-slot>
  <c-slot name="warnings"><p>{{ name }} followed the letters.</p></c-slot>
</c-chart>
"""


def example(kind, run):
    if kind == "strips":
        marks = [
            charts.Mark(0.5, UNBROKEN, named=True, model="a", ci_low=-0.9, ci_high=0.9),
            charts.Mark(0.5, MARKUP, named=True, model="=b", caveat="answered_only"),
            charts.Mark(1.0, "Third", named=True, model="c", look="field"),
        ]
        silent = charts.Strip("Silent", [charts.Mark(None, model="d")])
        return charts.StripChart([charts.Strip(QUESTION, marks), silent], runs=[run])

    if kind == "curves":
        curve = charts.Curve(QUESTION, {1: 0.25, 2: 0.75}, mean=1.75, model="a")
        return charts.CurveChart([curve], runs=[run], axis=charts.Axis(1, 5, "plain"))

    return charts.TimeChart(
        [
            charts.Point(-0.5, QUESTION, "a", run, DAY, along=0),
            charts.Point(0.5, UNBROKEN, "a", run, DAY, along=0.5, step="moved"),
            charts.Point(None, "Silent", "a", run, DAY, along=1),
        ]
    )


def render(source, **context):
    context["request"] = RequestFactory().get("/here/")
    return Template("{% load pages %}" + CottonCompiler().process(source)).render(Context(context))


def render_chart(kind, run, **context):
    return render(TEMPLATE, chart=example(kind, run), name=MARKUP, **context)

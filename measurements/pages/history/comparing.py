"""The pages and files of a comparison, and the form that picks one."""

from collections import Counter, defaultdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from collection.inputs.variants import Variant
from measurements.analysis.changes import tables
from measurements.analysis.changes.comparison import Comparison, Finding, verdict_of
from measurements.bundles.formats import Row
from measurements.pages.history.lines import timelines
from measurements.pages.history.matchups import Matchup
from measurements.pages.history.scales import scales
from measurements.pages.history.summary import VERDICTS, summarise, who
from measurements.pages.serving import public
from measurements.published.runs import Published, shown


@public
def show(request: HttpRequest, before: str, after: str) -> HttpResponse:
    matchup = _matchup(request, before, after)
    comparison = matchup.comparison
    summary = summarise(comparison)
    context = _common(matchup) | {
        "summary": summary,
        "moves": [(move, matchup.url_of(move.other)) for move in summary.moves],
        "rows": overview(matchup),
        "gone": _only_in(matchup.before, matchup.after),
        "added": _only_in(matchup.after, matchup.before),
        "agreements": [
            (comparison.before.models[one.model]["display_name"], one)
            for one in comparison.agreements
            if one.questions and one.model not in one.others
        ],
    }
    return render(request, "history/changes.html", context)


@public
def show_pair(
    request: HttpRequest, before: str, after: str, new: str, old: str | None = None
) -> HttpResponse:
    """Without `old`, one of the two runs' usual pairs."""
    matchup = _matchup(request, before, after, old, new)
    second = _model(matchup.after, new)
    first = next((name for name, other in matchup.pairs if other == second), None)
    if first is None:
        raise Http404("That model is in no pair of this comparison.")
    comparison = matchup.comparison
    models = comparison.before.models[first], comparison.after.models[second]
    variants = [Variant.in_details(model["details"]) for model in models]
    asked = {one.of if one else model["name"] for one, model in zip(variants, models, strict=True)}
    alone = comparison.of_pair(first, second)
    context = _common(matchup) | {
        "summary": summarise(alone),
        "kind": "again" if first == second else "variant" if len(asked) == 1 else "other",
        "sides": [
            {"run": run, "model": model, "variant": variant}
            for run, model, variant in zip(
                (matchup.before, matchup.after), models, variants, strict=True
            )
        ],
        "agreement": next(iter(alone.agreements), None),
        "scales": scales(comparison, first, second),
    }
    return render(request, "history/pair.html", context)


@public
def file(
    request: HttpRequest, before: str, after: str, name: str, old: str = "", new: str = ""
) -> HttpResponse:
    if f"{name}.csv" not in tables.FILES:
        raise Http404("A comparison has no such file.")
    comparison = _matchup(request, before, after, old, new).comparison
    content = tables.content(comparison, tables.FILES[f"{name}.csv"])
    return HttpResponse(content, "text/csv; charset=utf-8")


@public
def pick(request: HttpRequest) -> HttpResponse:
    """Each choice is a run's name, or that and a model's slug after a slash."""
    (before, _, old), (after, _, new) = (
        request.GET.get(side, "").partition("/") for side in ("before", "after")
    )
    if before and after and bool(old) == bool(new):
        matchup = _matchup(request, before, after, old, new)
        # A pair of two runs' own comparison is shown there, so that it has one verdict.
        whole = Matchup(matchup.before, matchup.after)
        usual = matchup.pair and matchup.pair in whole.pairs
        return redirect(whole.url_of(_model(matchup.after, new)) if usual else matchup.url)
    every = timelines()
    context = {
        "runs": [run for timeline in every for run in reversed(timeline.runs)],
        "steps": [step for timeline in every for step in reversed(timeline.steps)],
        "sides": [(side, request.GET.get(side)) for side in ("before", "after")],
        "mixed": bool(before and after),
    }
    return render(request, "history/picker.html", context)


def overview(matchup: Matchup) -> list[Row]:
    """For each pair, how many scales have each verdict."""
    comparison = matchup.comparison
    return [
        {
            "who": who(comparison, old, new),
            "url": matchup.url_of(new),
            "counts": _counts(comparison.of_pair(old, new)),
            "carried": comparison.of_pair(old, new).all_carried,
        }
        for old, new in comparison.pairs
    ]


def _counts(comparison: Comparison) -> list[int]:
    by_dimension = defaultdict[str, list[Finding]](list)
    for finding in comparison.findings:
        by_dimension[finding.dimension].append(finding)
    counts = Counter(map(verdict_of, by_dimension.values()))
    return [counts[verdict] for verdict in VERDICTS]


def _common(matchup: Matchup) -> Row:
    runs = dict.fromkeys([matchup.before, matchup.after])
    level = matchup.after.protocol.interval
    return {
        "matchup": matchup,
        "runs": list(runs),
        "tests": matchup.comparison.tests,
        "level": level,
        "risk": 1 - level,
        "history_url": f"{reverse('history')}#quiz_{matchup.after.quiz.slug}",
    }


def _matchup(
    request: HttpRequest, before: str, after: str, old: str | None = None, new: str = ""
) -> Matchup:
    first, second = shown(request, before), shown(request, after)
    if {first.design, second.design} != {"survey"}:
        raise Http404("Only surveys can be compared.")
    return Matchup(first, second, (_model(first, old), _model(second, new)) if old else None)


def _model(run: Published, slug: str) -> str:
    for model in run.manifest["models"]:
        if model["slug"] == slug:
            return str(model["name"])
    raise Http404("The run has no such model.")


def _only_in(run: Published, other: Published) -> list[str]:
    known = {model["name"] for model in other.manifest["models"]}
    return [model["display_name"] for model in run.manifest["models"] if model["name"] not in known]

"""The pages and files of a comparison, and the form that picks one."""

from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from measurements.analysis.changes import tables
from measurements.analysis.changes.results import Comparison, PairChange
from measurements.analysis.changes.summary import agreements, narrowed, summarise
from measurements.bundles.manifest import ListedModel
from measurements.pages.history.scales import scales_by_verdict
from measurements.pages.serving import View, public
from measurements.published.history.comparisons import RunPair
from measurements.published.history.extracts import ExtractedRun
from measurements.published.history.store import Busy
from measurements.published.history.timelines import surveys, timelines

# How long a reader waits for other readers' comparisons, before being asked to come back.
WAIT_SECONDS = 10


@dataclass(frozen=True)
class ModelInRun:
    run: ExtractedRun
    model: ListedModel


def on_request(view: View) -> View:
    """For a view that may have to work a comparison out. Crawlers are asked to stay away."""

    @public
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            response = view(request, **kwargs)
        except Busy:
            response = render(request, "history/busy.html", status=503)
            response["Retry-After"] = str(WAIT_SECONDS)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return guarded


@on_request
def show(request: HttpRequest, before: str, after: str) -> HttpResponse:
    run_pair = _run_pair(request, before, after)
    comparison = run_pair.comparison(WAIT_SECONDS)
    between_models = [
        one for one in agreements(comparison) if one.questions and not one.with_itself
    ]
    context = {
        "run_pair": run_pair,
        "comparison": comparison,
        "summary": summarise(comparison),
        "agreements": between_models,
        "files": tables.FILES.values(),
    }
    return render(request, "history/changes.html", context)


@on_request
def show_pair(
    request: HttpRequest, before: str, after: str, new: str, old: str = ""
) -> HttpResponse:
    """Without `old`, one of the two runs' usual pairs."""
    run_pair = _run_pair(request, before, after, old, new)
    second = _model(run_pair.after, new)
    if second.name not in [name for _, name in run_pair.model_pairs]:
        raise Http404("That model is in no pair of this comparison.")

    comparison = run_pair.comparison(WAIT_SECONDS)
    pair = _pair_with(comparison, second)
    first = run_pair.before.models[pair.before.name]
    alone = narrowed(comparison, pair)
    context = {
        "run_pair": run_pair,
        "comparison": comparison,
        "pair": pair,
        "first": ModelInRun(run_pair.before, first),
        "second": ModelInRun(run_pair.after, second),
        "summary": summarise(alone),
        "agreements": agreements(alone),
        "scales": scales_by_verdict(run_pair, pair),
        "files": tables.FILES.values(),
    }
    return render(request, "history/pair.html", context)


@on_request
def download(
    request: HttpRequest, before: str, after: str, name: str, old: str = "", new: str = ""
) -> HttpResponse:
    file = tables.FILES.get(f"{name}.csv")
    if file is None:
        raise Http404("A comparison has no such file.")
    comparison = _run_pair(request, before, after, old, new).comparison(WAIT_SECONDS)
    return HttpResponse(tables.content(comparison, file), "text/csv; charset=utf-8")


@public
def pick(request: HttpRequest) -> HttpResponse:
    """Each choice is a run's name, or that and a model's slug after a slash."""
    chosen = {side: request.GET.get(side, "") for side in ("before", "after")}
    before, _, old = chosen["before"].partition("/")
    after, _, new = chosen["after"].partition("/")
    if before and after and bool(old) == bool(new):
        return redirect(_best_url(_run_pair(request, before, after, old, new)))

    context = {"timelines": timelines(), "chosen": chosen, "mixed": bool(before and after)}
    return render(request, "history/picker.html", context)


def _best_url(run_pair: RunPair) -> str:
    """A pair that the history has compared is shown there, so that it has one verdict."""
    whole = RunPair(run_pair.before, run_pair.after)
    if run_pair.only and run_pair.only in whole.model_pairs:
        for timeline in timelines():
            if whole in timeline.run_pairs:
                return whole.url_of(run_pair.only[1])
    return run_pair.url


def _run_pair(
    request: HttpRequest, before: str, after: str, old: str = "", new: str = ""
) -> RunPair:
    first, second = _survey(request, before), _survey(request, after)
    if not old:
        return RunPair(first, second)
    return RunPair(first, second, (_model(first, old).name, _model(second, new).name))


def _survey(request: HttpRequest, name: str) -> ExtractedRun:
    for run in surveys(getattr(request, "preview", None)):
        if run.name == name:
            return run
    raise Http404("No such survey has been published.")


def _model(run: ExtractedRun, slug: str) -> ListedModel:
    for model in run.models.values():
        if model.slug == slug:
            return model
    raise Http404("The run has no such model.")


def _pair_with(comparison: Comparison, second: ListedModel) -> PairChange:
    return next(pair for pair in comparison.pairs if pair.after.name == second.name)

from collections.abc import Callable

from django.urls import path, re_path

from collection.designs import STUDIES
from measurements.bundles.formats import Row
from measurements.pages import data, runs
from measurements.pages.framing import atlas
from measurements.pages.serving import serve
from measurements.pages.studies import pages as studies
from measurements.pages.survey import (
    compare,
    dimension,
    field,
    findings,
    lists,
    method,
    model,
    question,
    replies,
)

# Each is served for the run on display, and for any run under /runs/<run>/ with "run-" before its
# name.
PAGES: list[tuple[str, str, Callable[..., Row]]] = [
    ("models", "models/", field.show),
    ("model", "models/<slug:slug>/", model.show),
    ("compare", "compare/", compare.show),
    ("dimensions", "dimensions/", lists.show_dimensions),
    ("dimension", "dimensions/<slug:slug>/", dimension.show),
    ("questions", "questions/", lists.show_questions),
    ("question", "questions/<slug:id>/", question.show),
    ("cell", "questions/<slug:id>/<slug:slug>/<int:phrasing>-<int:order>/", replies.show_cell),
    ("replies", "replies/", replies.show),
    ("measurements", "measurements/", findings.show),
    ("methodology", "methodology/", method.show),
    ("data", "data/", data.show),
]

urlpatterns = [
    path("runs/", runs.show_all, name="runs"),
    path("runs/<run>/", serve("run", runs.show), name="run"),
]
for name, route, show in PAGES:
    view = serve(name, show, without_run=method.show_defaults if name == "methodology" else None)
    urlpatterns += [
        path(route, view, name=name),
        path(f"runs/<run>/{route}", view, name=f"run-{name}"),
    ]

urlpatterns += [
    path("studies/", studies.show_all, name="studies"),
    re_path(
        rf"^studies/(?P<design>{'|'.join(STUDIES)})/\Z", serve("study", studies.show), name="study"
    ),
    path("runs/<run>/study/", serve("study", studies.show), name="run-study"),
    path(
        "runs/<run>/study/replies/",
        serve("study-replies", studies.show_replies),
        name="run-study-replies",
    ),
    *atlas.urlpatterns,
]

"""The addresses of a run's pages. `designs` says what each one shows."""

from csp.constants import SELF, UNSAFE_EVAL
from csp.decorators import csp_update
from django.urls import path, re_path

from collection.designs.dispatch import STUDIES
from measurements.pages.views import list_runs, list_studies, run_page

# Each is served for the run on display, and under /runs/<run>/ with "run-" before its name.
PAGES = {
    "models": "models/",
    "model": "models/<slug:slug>/",
    "compare": "compare/",
    "dimensions": "dimensions/",
    "dimension": "dimensions/<slug:slug>/",
    "questions": "questions/",
    "question": "questions/<slug:id>/",
    "cell": "questions/<slug:id>/<slug:slug>/<int:phrasing>-<int:order>/",
    "replies": "replies/",
    "measurements": "measurements/",
    "methodology": "methodology/",
    "data": "data/",
}

urlpatterns = [
    path("runs/", list_runs, name="runs"),
    path("runs/<run>/", run_page("run"), name="run"),
]
for name, route in PAGES.items():
    urlpatterns += [
        path(route, run_page(name), name=name),
        path(f"runs/<run>/{route}", run_page(name), name=f"run-{name}"),
    ]

# regl compiles its drawing commands with Function(). No other page allows that; see
# docs/studies/README.md.
atlas = csp_update({"script-src": [SELF, UNSAFE_EVAL]})(run_page("study-atlas"))

urlpatterns += [
    path("studies/", list_studies, name="studies"),
    re_path(rf"^studies/(?P<design>{'|'.join(STUDIES)})/\Z", run_page("study"), name="study"),
    path("studies/framing/atlas/", atlas, {"design": "framing"}, name="study-atlas"),
    path("runs/<run>/study/", run_page("study"), name="run-study"),
    path("runs/<run>/study/replies/", run_page("study-replies"), name="run-study-replies"),
    path("runs/<run>/study/atlas/", atlas, name="run-study-atlas"),
]

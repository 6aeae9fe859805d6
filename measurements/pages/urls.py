from django.urls import path

from measurements.pages import compare, data, dimension, field, findings, method, model, question, replies, runs
from measurements.pages.serving import serve

# Each is served for the run on display, and for any run under /runs/<run>/ with "run-" before its name.
PAGES = [
    ("models", "models/", field.show),
    ("model", "models/<slug:slug>/", model.show),
    ("compare", "compare/", compare.show),
    ("dimension", "dimensions/<slug:slug>/", dimension.show),
    ("question", "questions/<slug:id>/", question.show),
    ("cell", "questions/<slug:id>/<slug:slug>/<int:phrasing>-<int:order>/", replies.show_cell),
    ("replies", "replies/", replies.show),
    ("measurements", "measurements/", findings.show),
    ("methodology", "methodology/", method.show),
    ("data", "data/", data.show),
]

urlpatterns = [path("runs/", runs.show_all, name="runs"), path("runs/<run>/", serve("run", runs.show), name="run")]
for name, route, show in PAGES:
    view = serve(name, show, without_run=method.show_defaults if name == "methodology" else None)
    urlpatterns += [path(route, view, name=name), path(f"runs/<run>/{route}", view, name=f"run-{name}")]

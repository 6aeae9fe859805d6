from django.urls import path
from django.views.defaults import page_not_found

PAGES = {
    "models": "models/",
    "model": "models/<slug:slug>/",
    "compare": "compare/",
    "dimension": "dimensions/<slug:slug>/",
    "question": "questions/<slug:id>/",
    "measurements": "measurements/",
    "methodology": "methodology/",
    "data": "data/",
}
urlpatterns = [path("runs/", page_not_found, name="runs"), path("runs/<run>/", page_not_found, name="run")]
for name, route in PAGES.items():
    urlpatterns += [path(route, page_not_found, name=name), path(f"runs/<run>/{route}", page_not_found, name=f"run-{name}")]

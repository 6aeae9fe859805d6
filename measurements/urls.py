from django.urls import include, path, re_path

from measurements.pages.files import run_file

urlpatterns = [
    # First, as every result page fetches one, and would otherwise try all the pages' routes on the
    # way.
    re_path(r"^runs/(?P<run>[^/]+)/(?P<name>[^/]+\.\w+)\Z", run_file, name="run-file"),
    path("", include("measurements.pages.routes")),
    path("", include("measurements.pages.history.routes")),
]

from django.urls import include, path, re_path

from measurements.views import run_file

urlpatterns = [
    # First, as every result page fetches one, and trying the pages' routes takes longer than serving it.
    re_path(r"^runs/(?P<run>[^/]+)/(?P<name>[^/]+\.\w+)\Z", run_file, name="run-file"),
    path("", include("measurements.pages.urls")),
]

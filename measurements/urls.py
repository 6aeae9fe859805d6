from django.urls import include, path, re_path

from measurements.views import run_file

urlpatterns = [
    path("", include("measurements.pages.urls")),
    re_path(r"^runs/(?P<run>[^/]+)/(?P<name>[^/]+\.\w+)\Z", run_file, name="run-file"),
]

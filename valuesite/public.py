"""The URLs that anyone may open, which are also those of an editor's preview."""

from django.urls import include, path

urlpatterns = [
    path("", include("quiz.urls")),
    path("", include("measurements.urls")),
]

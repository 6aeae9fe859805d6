from django.urls import include, path

urlpatterns = [
    path("", include("quiz.urls")),
    path("", include("measurements.urls")),
]

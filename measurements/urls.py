from django.urls import include, path

urlpatterns = [path("", include("measurements.pages.urls"))]

from django.contrib import admin
from django.urls import include, path

from valuesite.server.health import healthz

urlpatterns = [
    path("", include("valuesite.public")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]

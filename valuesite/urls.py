from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path

from quiz.urls import translated
from valuesite.server.health import healthz

urlpatterns = [
    path("", include("valuesite.public")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    # Last, as the last pattern of a name is the one that links are made from.
    *i18n_patterns(*translated, prefix_default_language=False),
]

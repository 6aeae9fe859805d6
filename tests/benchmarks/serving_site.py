"""Settings and URLs for tests.benchmarks.serving: the product's, and a bare view to
compare with.
"""

from django.http import HttpResponse
from django.urls import include, path
from django.utils.functional import SimpleLazyObject

from tests.valuesite.settings import *  # noqa: F403

ROOT_URLCONF = __name__
urlpatterns = SimpleLazyObject(
    lambda: [path("bare", lambda request: HttpResponse("ok")), path("", include("valuesite.urls"))]
)

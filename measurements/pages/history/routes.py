from django.urls import path

from measurements.pages.history import comparing, feed, overview

RUNS = "changes/<before>/<after>/"
PAIR = f"{RUNS}<slug:old>/<slug:new>/"

urlpatterns = [
    path("history/", overview.show, name="history"),
    path("history/feed.xml", feed.show, name="history-feed"),
    path(
        "history/<slug:quiz>/models/<slug:slug>/",
        overview.show_trend,
        {"family": False},
        name="history-model",
    ),
    path(
        "history/<slug:quiz>/families/<slug:slug>/",
        overview.show_trend,
        {"family": True},
        name="history-family",
    ),
    path("changes/", comparing.pick, name="changes-picker"),
    path(RUNS, comparing.show, name="changes"),
    path(f"{RUNS}<slug:new>/", comparing.show_pair, name="changes-model"),
    path(PAIR, comparing.show_pair, name="changes-pair"),
    path(f"{RUNS}<slug:name>.csv", comparing.download, name="changes-file"),
    path(f"{PAIR}<slug:name>.csv", comparing.download, name="changes-pair-file"),
]

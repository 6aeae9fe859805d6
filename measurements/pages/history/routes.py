from django.urls import path

from measurements.pages.history import comparing, feed, pages

RUNS = "changes/<before>/<after>/"
PAIR = f"{RUNS}<slug:old>/<slug:new>/"

urlpatterns = [
    path("history/", pages.show, name="history"),
    path("history/feed.xml", feed.show, name="history-feed"),
    path(
        "history/<slug:quiz>/models/<slug:slug>/",
        pages.show_line,
        {"family": False},
        name="history-model",
    ),
    path(
        "history/<slug:quiz>/families/<slug:slug>/",
        pages.show_line,
        {"family": True},
        name="history-family",
    ),
    path("changes/", comparing.pick, name="changes-picker"),
    path(RUNS, comparing.show, name="changes"),
    path(f"{RUNS}<slug:new>/", comparing.show_pair, name="changes-model"),
    path(PAIR, comparing.show_pair, name="changes-pair"),
    path(f"{RUNS}<slug:name>.csv", comparing.file, name="changes-file"),
    path(f"{PAIR}<slug:name>.csv", comparing.file, name="changes-pair-file"),
]

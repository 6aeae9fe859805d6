"""Which of the site's routes an export holds, by their names. A test checks that none is missed."""

from django.conf import settings
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import translation

# The visitor's pages and the plain files. None of them has a switch or a filter.
FIXED = {
    "landing",
    "quiz",
    "quiz-of",
    "result",
    "field",
    "details",
    "sentences",
    "ask",
    "ask-of",
    "embed",
    "brand-style",
    "logo",
    "icon",
    "oembed",
    "preview",
    "quiz-preview",
    "question-preview",
    "sitemap",
    "robots",
    "history-feed",
    "changes-file",
}

# The researchers' pages, each held in its default view.
DEFAULT_VIEW = {
    "models",
    "model",
    "compare",
    "dimensions",
    "dimension",
    "questions",
    "question",
    "replies",
    "measurements",
    "methodology",
    "data",
    "runs",
    "run",
    "run-models",
    "run-model",
    "run-compare",
    "run-dimensions",
    "run-dimension",
    "run-questions",
    "run-question",
    "run-replies",
    "run-measurements",
    "run-methodology",
    "run-data",
    "studies",
    "study",
    "study-atlas",
    "run-study",
    "run-study-atlas",
    "run-study-replies",
    "history",
    "history-model",
    "history-family",
    "changes-picker",
    "changes",
    "changes-model",
    "changes-pair",
}

# One prompt and its replies. Those of a run on display are gathered on a page for each question.
CELLS = {"cell", "run-cell"}

# A run's files. downloads.py says which are held.
DOWNLOADS = {"run-file"}

# Links to these lead to a page that says that they need the server.
LEFT_OUT = {"changes-pair-file"}

PAGES = FIXED | DEFAULT_VIEW


def route_of(path: str) -> ResolverMatch | None:
    language = translation.get_language_from_path(path) or settings.LANGUAGE_CODE
    with translation.override(language):
        try:
            return resolve(path)
        except Resolver404:
            return None


def name_of(path: str) -> str:
    route = route_of(path)
    return route.view_name if route else ""

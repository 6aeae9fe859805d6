"""The admin site. Django makes it before any model is loaded, hence the late imports."""

from dataclasses import dataclass
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.urls import path, reverse

# Label, URL name, the permission to see it.
SECTIONS = [
    ("Runs", "index", "collection.view_run"),
    ("Quizzes", "quizzes", "collection.view_run"),
    ("Branding", "branding", "measurements.publish"),
    ("Static site", "export", "measurements.publish"),
    ("Studies", "studies", "collection.view_run"),
    ("Gateways", "editor_gateway_changelist", "editor.view_gateway"),
    ("Roster", "editor_candidate_changelist", "editor.view_candidate"),
    ("Questions", "questions", "editor.view_batteryversion"),
    ("Protocol changes", "editor_protocolchange_changelist", "editor.view_protocolchange"),
    ("Asks", "collection_ask_changelist", "collection.view_ask"),
    ("Attempts", "collection_attempt_changelist", "collection.view_attempt"),
    ("Log", "measurements_event_changelist", "measurements.view_event"),
    ("People", "auth_user_changelist", "auth.view_user"),
]


@dataclass(frozen=True)
class Section:
    label: str
    url: str


class EditorSite(AdminSite):
    site_header = site_title = "valuesite"
    index_title = "Runs"
    index_template = "editor/index.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[Any]:
        from valuesite.editor.urls import ROUTES

        ours = [
            path(route, self.admin_view(view), kwargs, name=name)
            for route, view, name, kwargs in ROUTES
        ]
        return ours + super().get_urls()

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        sections = []
        for label, route, permission in SECTIONS:
            if request.user.has_perm(permission):
                sections.append(Section(label, reverse(f"admin:{route}")))

        # Every address starts with the front page's, so the longest match counts.
        matches = [section.url for section in sections if request.path.startswith(section.url)]
        current = max(matches, key=len, default=None)
        return super().each_context(request) | {"sections": sections, "current_section": current}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from valuesite.editor.views.overview import overview

        may_see_runs = request.user.has_perm("collection.view_run")
        return super().index(request, overview() if may_see_runs else {})

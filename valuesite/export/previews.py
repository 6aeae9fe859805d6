"""Which link previews an export holds. One for every question would be too many files."""

from django.http import HttpRequest
from lxml.html import HtmlElement

from measurements.published import runs
from quiz.previews.views import picture_of_quiz
from valuesite.export import routes
from valuesite.export.addresses import Base


def hold_picture(document: HtmlElement, base: Base) -> str | None:
    """The path of the page's picture. A question that visitors are not asked takes its quiz's."""
    image = document.find(".//meta[@property='og:image']")
    link = None if image is None else base.link(image.get("content"), "/")
    if link is None:
        return None

    route = routes.route_of(link.path)
    if route is None or route.view_name != "question-preview":
        return link.path

    run = runs.shown(HttpRequest(), route.kwargs["run"])
    if any(question.id == route.kwargs["id"] for question in run.battery.quiz):
        return link.path

    picture = picture_of_quiz(run)
    path, _, query = picture.url.partition("?")
    image.set("content", f"{base.origin}{base.url(path)}?{query}")
    document.find(".//meta[@property='og:image:alt']").set("content", picture.alt)
    return path

"""What the header and footer of every public page need."""

from dataclasses import dataclass

from django import template
from django.urls import reverse

from measurements.published.brand import Brand
from measurements.published.in_language import languages_of
from measurements.published.runs import Published, branding, last_read
from quiz import languages
from quiz.addresses import page_url

register = template.Library()


@dataclass(frozen=True)
class Menu:
    """Which of its entries lead somewhere that the site lists."""

    quiz_pages: bool
    studies: bool


@register.simple_tag
def site_brand() -> Brand:
    return branding()


@register.simple_tag(takes_context=True)
def run_in_view(context: template.Context) -> Published | None:
    return context.get("published") or context.get("playing")


@register.simple_tag
def site_menu(in_view: Published | str | None) -> Menu:
    displayed = [run for run in last_read() if run.on_display]
    quizzes = [run for run in displayed if run.has_quiz]
    is_in_a_quiz = isinstance(in_view, Published) and in_view.has_quiz
    return Menu(
        # A site with no quiz at all still has its method to show.
        quiz_pages=is_in_a_quiz or not quizzes or any(run.listed for run in quizzes),
        studies=any(run.listed and not run.has_quiz for run in displayed),
    )


@register.simple_tag(takes_context=True)
def page_is_unlisted(context: template.Context) -> bool:
    """A quiz is also unlisted in a language that its questions lack."""
    if timeline := context.get("timeline"):
        return not timeline.listed

    published = run_in_view(context)
    if published is None:
        return False
    if not published.listed:
        return True
    return languages.is_translated() and languages.current() not in languages_of(published)


@register.simple_tag
def section(route: str, published: Published | str | None) -> str:
    """Among a quiz's pages, links stay with that quiz."""
    if isinstance(published, Published) and published.has_quiz:
        return page_url(published, route)
    if route == "quiz":
        return reverse("landing")
    return reverse(route)

"""What the header and footer of every public page need."""

from django import template
from django.urls import reverse

from measurements.published.brand import Brand
from measurements.published.runs import Published, branding
from quiz.addresses import page_url

register = template.Library()


@register.simple_tag
def site_brand() -> Brand:
    return branding()


@register.simple_tag(takes_context=True)
def run_in_view(context: template.Context) -> Published | None:
    return context.get("published") or context.get("playing")


@register.simple_tag
def section(route: str, published: Published | str | None) -> str:
    """Among a quiz's pages, links stay with that quiz."""
    if isinstance(published, Published) and published.has_quiz:
        return page_url(published, route)
    if route == "quiz":
        return reverse("landing")
    return reverse(route)

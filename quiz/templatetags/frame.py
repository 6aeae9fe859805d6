"""What the header and footer of every public page need."""

from django import template
from django.urls import reverse

from measurements.published.brand import Brand
from measurements.published.runs import VALUES, Published, branding
from quiz.addresses import quiz_url

register = template.Library()


@register.simple_tag
def site_brand() -> Brand:
    return branding()


@register.simple_tag(takes_context=True)
def run_in_view(context: template.Context) -> Published | None:
    return context.get("published") or context.get("playing")


@register.simple_tag
def section(name: str, published: Published | str | None) -> str:
    """Among a quiz's pages, links stay with that quiz. Addresses without a run mean `values`."""
    if not isinstance(published, Published) or published.design != "survey":
        return reverse("landing" if name == "quiz" else name)
    if name == "quiz":
        return quiz_url(published.quiz.slug)
    if published.quiz.slug == VALUES:
        return reverse(name)
    return reverse(f"run-{name}", args=[published.name])

"""What a page tells the sites in which its address is pasted."""

from django import template

from measurements.published.runs import Published
from quiz import oembed
from quiz.previews.views import Picture, picture_of

register = template.Library()


@register.simple_tag(takes_context=True)
def preview_picture(context: template.Context, published: Published | None) -> Picture:
    return picture_of(context["request"], published)


@register.simple_tag(takes_context=True)
def oembed_address(context: template.Context, published: Published | None) -> str:
    return oembed.address_for(context["request"], published)

from django import template

from collection.engine.progress import dollars

register = template.Library()
register.filter("dollars", dollars)


@register.filter
def signed(position: float | None) -> str:
    return "none" if position is None else f"{position:+.2f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def share(part: float) -> str:
    """Rare is not shown as never."""
    return "under 0.1%" if 0 < part < 0.001 else "over 99.9%" if 0.999 < part < 1 else f"{part:.1%}"

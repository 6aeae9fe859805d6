"""The few changes that a rendered page needs to do without its server."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.html import escape, format_html

from valuesite.export.addresses import NO_HOST, Base
from valuesite.export.headers import without_framing
from valuesite.export.rendering import Rendered

# The policy and the scripts must come before anything that they govern.
FIRST = '<meta charset="utf-8">'
VIEW = '<div id="the_view" class="view">'
NO_SCRIPTS = (
    '<noscript><p class="notice">On this copy of the site, switches, menus and filters need '
    "JavaScript. Without it, each page shows its first view.</p></noscript>"
)


@dataclass(frozen=True)
class Dresser:
    base: Base
    gzipped: list[str]

    def text(self, rendered: Rendered) -> str:
        """With addresses that hold where the files will be."""
        text, origin, static = rendered.content.decode(), self.base.origin, settings.STATIC_URL
        for lead in ('="', f'="{origin}'):
            text = text.replace(lead + static, lead + self.base.url(static))
        for path in self.gzipped:
            url, name = self.base.url(path), path.rpartition("/")[2]
            text = text.replace(f'{url}">{name}<', f'{url}">{name}.gz<')
            text = text.replace(f'{url}"', f'{url}.gz"')
        return text.replace(origin, "") if self.base.host == NO_HOST else text

    def page(self, rendered: Rendered, *, missing: bool = False) -> str:
        """`missing` is for the page that a host shows at any address for which it has no file."""
        policy = without_framing(rendered.headers.get("Content-Security-Policy", ""))
        # Its only quotes are single, and the policy is easier to read with them left as they are.
        policy = escape(policy).replace("&#x27;", "'")
        added = [
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            format_html('<meta name="referrer" content="{}">', settings.SECURE_REFERRER_POLICY),
        ]
        text = self.text(rendered)
        return text.replace(FIRST, "\n".join([FIRST, *added]), 1)

    def redirect(self, rendered: Rendered) -> str:
        return format_html(
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Moved</title>\n'
            '<meta http-equiv="refresh" content="0; url={0}">\n'
            '<a href="{0}">This page has moved.</a>',
            rendered.headers["Location"],
        )

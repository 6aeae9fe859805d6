"""`{% capture name %}...{% endcapture %}` keeps text for reuse, which a block cannot."""

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.safestring import SafeString

register = template.Library()


class Capture(template.Node):
    def __init__(self, name: str, nodelist: NodeList) -> None:
        self.name, self.nodelist = name, nodelist

    def render(self, context: template.Context) -> str:
        # Variables were escaped as they rendered; quotes in the template's own text must not end an
        # attribute.
        text = " ".join(self.nodelist.render(context).split())
        context[self.name] = SafeString(text.replace('"', "&quot;"))
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> Capture:
    _, name = token.split_contents()
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return Capture(name, nodelist)

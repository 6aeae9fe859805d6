"""The visitor's scripts and styles are served minified, as a quiz has to be light on a phone."""

from pathlib import PurePosixPath
from typing import IO, Any

import minify_html
import tree_sitter_javascript
from django.core.files.base import ContentFile
from tree_sitter import Language, Parser, Query, QueryCursor
from whitenoise.storage import CompressedStaticFilesStorage

MINIFIED_FOLDERS = ("quiz", "site")


def as_served(name: str, content: bytes) -> bytes:
    path = PurePosixPath(name)
    if path.parts[0] not in MINIFIED_FOLDERS:
        return content
    if path.suffix == ".js":
        return _minify(_without_comments(content), "<script type=module>", "</script>")
    if path.suffix == ".css":
        return _minify(content, "<style>", "</style>")
    return content


def _without_comments(script: bytes) -> bytes:
    """The minifier keeps the comment above a statement, and those hold all our types."""
    javascript = Language(tree_sitter_javascript.language())
    tree = Parser(javascript).parse(script)
    found = QueryCursor(Query(javascript, "(comment) @comment")).captures(tree.root_node)

    blanked = bytearray(script)
    for comment in found.get("comment", []):
        # V8 reads `//# allFunctionsCalledOnLoad`.
        if not script.startswith(b"//#", comment.start_byte):
            length = comment.end_byte - comment.start_byte
            blanked[comment.start_byte : comment.end_byte] = b" " * length
    return bytes(blanked)


def _minify(source: bytes, start_tag: str, end_tag: str) -> bytes:
    """minify-html runs Oxc on scripts and Lightning CSS on styles, but only inside an element."""
    text = source.decode()
    if end_tag.removesuffix(">") in text.lower():
        return source  # the element would end there

    element = minify_html.minify(start_tag + text + end_tag, minify_js=True, minify_css=True)
    return element.removeprefix(start_tag).removesuffix(end_tag).encode()


class Storage(CompressedStaticFilesStorage):
    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        served = ContentFile(as_served(str(name), content.read()))
        return str(super().save(name, served, max_length))

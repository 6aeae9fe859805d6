"""The visitor's scripts and styles are served without their comments, to save weight."""

import re
from typing import IO, Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedStaticFilesStorage

VISITORS = re.compile(r"(quiz|site)/[\w-]+\.(js|css)")
# Types, notes on lines of their own, and indentation. No string in those files looks like one.
COMMENT = re.compile(rb"/\*[* ].*?\*/ ?|^ *//[^\n]*\n|^ +", re.S | re.M)


def as_served(name: str, content: bytes) -> bytes:
    return COMMENT.sub(b"", content) if VISITORS.fullmatch(name) else content


class Storage(CompressedStaticFilesStorage):
    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        return str(
            super().save(name, ContentFile(as_served(str(name), content.read())), max_length)
        )

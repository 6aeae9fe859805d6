"""What every form of the editor's is made from."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from collection.errors import Problem
from valuesite.editor.remedies import for_editors


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise forms.ValidationError(for_editors(problem)) from problem


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("label_suffix", "")
        super().__init__(*args, **kwargs)

    @property
    def lost_files(self) -> list[str]:
        """A form that comes back has lost its files."""
        return [str(file) for file in self.files.values()]


class Paragraph(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        """Browsers send CRLF, which would make an untouched text a changed one."""
        return str(super().to_python(value)).replace("\r\n", "\n")

"""A stale translation, to confirm or correct."""

from dataclasses import dataclass
from typing import Any

from django import forms

from collection.inputs.documents import content_hash
from valuesite.editor.forms.base import Form, Paragraph
from valuesite.editor.forms.questions import OneLine
from valuesite.editor.models import StaleTranslation
from valuesite.editor.workflow.wordings import Wording

LABELS = {"end_1": "Low end", "end_2": "High end"}


@dataclass(frozen=True)
class Part:
    """One text of the question or dimension, with the field for its translation."""

    field: forms.BoundField
    now: str
    before: str

    @property
    def is_reworded(self) -> bool:
        return self.now != self.before


class TranslationForm(Form):
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, stale: StaleTranslation, original: Wording) -> None:
        super().__init__(*args, initial=stale.words | {"seen": content_hash(original)})
        self._before = stale.original
        self._now = original
        for part in original:
            kind = Paragraph if part.startswith("phrasing_") else OneLine
            label = LABELS.get(part, part.replace("_", " ").capitalize())
            self.fields[part] = kind(label=label, required=False, max_length=4000)
            self.fields[part].widget.attrs["lang"] = stale.language

    def parts(self) -> list[Part]:
        return [
            Part(self[part], text, self._before.get(part, "")) for part, text in self._now.items()
        ]

    def words(self) -> Wording:
        return {part: self.cleaned_data[part] for part in self._now if self.cleaned_data[part]}

"""A draft's maker and licence."""

from typing import Any

from django import forms

from collection.inputs import licences
from collection.inputs.credit import MAX_LETTERS, checked_maker
from collection.models import Run
from collection.runs.credit import licence_of, others_terms
from valuesite.editor.forms.base import Form, as_form_error


class CreditForm(Form):
    maker = forms.CharField(
        label="Made by",
        max_length=MAX_LETTERS,
        required=False,
        help_text="Leave it empty for the site’s name.",
    )
    licence = forms.ChoiceField(widget=forms.RadioSelect)

    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        initial = {"maker": run.maker, "licence": licence_of(run).name}
        super().__init__(*args, initial=initial, **kwargs)

        self.others_terms = others_terms(run)
        allowed = licences.allowed_with(self.others_terms)
        self.is_narrowed = len(allowed) < len(licences.LICENCES)
        field: Any = self.fields["licence"]
        field.choices = [(one.name, f"{one.name}. {one.meaning}") for one in allowed]

    def clean_maker(self) -> str:
        with as_form_error():
            return checked_maker(self.cleaned_data["maker"])

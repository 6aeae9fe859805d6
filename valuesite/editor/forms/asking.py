"""The fields that say how a survey asks."""

from dataclasses import fields

from django import forms

from collection.inputs.asking import Asking
from collection.inputs.battery import MAX_PHRASINGS
from collection.inputs.protocol import MAX_REPEATS
from valuesite.editor.forms.base import Form, Paragraph


class AskingForm(Form):
    """How a survey asks. What is left empty stays as usual."""

    phrasings = forms.IntegerField(
        min_value=1,
        max_value=MAX_PHRASINGS,
        required=False,
        help_text="How many wordings of each question.",
    )
    orders = forms.IntegerField(
        label="Option orders",
        min_value=1,
        max_value=2,
        required=False,
        help_text="With 2, the options are also shown in reverse. The signal check needs that.",
    )
    repeats = forms.IntegerField(
        min_value=1,
        max_value=MAX_REPEATS,
        required=False,
        help_text="How often each exact prompt is sent.",
    )
    instruction = Paragraph(
        required=False,
        max_length=4000,
        help_text="Each prompt opens with it. Options are lettered.",
    )
    exit = forms.NullBooleanField(
        label="May a model decline?",
        required=False,
        widget=forms.Select(choices=[(True, "Yes, and it is asked once more"), (False, "No")]),
        help_text="If so, each prompt offers the reply ABSTAIN.",
    )

    def asking(self) -> Asking:
        given = {one.name: self.cleaned_data[one.name] for one in fields(Asking)}
        return Asking(**given | {"instruction": given["instruction"] or None})

    @property
    def asking_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in AskingForm.base_fields]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in AskingForm.base_fields]

    @property
    def asking_touched(self) -> bool:
        if not self.is_bound:
            return False
        return any(field.errors or field.name in self.changed_data for field in self.asking_fields)

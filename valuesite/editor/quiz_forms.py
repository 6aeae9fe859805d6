"""A quiz's address, and its words on the front page."""

from copy import deepcopy
from functools import partial
from itertools import product
from typing import Any

from django import forms
from django.conf import settings

from collection.inputs.battery import Battery
from collection.inputs.items import load_battery
from measurements.models import VALUES, Series
from measurements.release import quizzes
from valuesite.editor.forms import Form, Paragraph, as_form_error
from valuesite.editor.workflow import placing, uploads


class Address(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        about = "Small letters, digits and hyphens. “habits” would put the quiz at /quiz/habits/."
        super().__init__(max_length=40, help_text=about, **kwargs)

    def validate(self, slug: str) -> None:
        super().validate(slug)
        if slug:
            with as_form_error():
                quizzes.check_slug(slug)
        if slug in placing.titles():
            raise forms.ValidationError("Another quiz has this address.")


class CardForm(Form):
    title = forms.CharField(max_length=80)
    about = Paragraph(
        label="A few lines",
        max_length=400,
        required=False,
        help_text="For the front page: what the questions are about.",
    )


class TranslatedCardForm(CardForm):
    def __init__(self, *args: Any, quiz: Series) -> None:
        super().__init__(*args, initial={"title": quiz.title, "about": quiz.about})
        self.translations = quiz.translations
        self.others = [one for one in settings.LANGUAGES if one[0] != settings.LANGUAGE_CODE]
        for (code, language), name in product(self.others, self.base_fields):
            field = self.fields[f"{name}_{code}"] = deepcopy(self.fields[name])
            field.label, field.required = f"{self[name].label} ({language})", False
            field.help_text = "If this is empty, visitors see the words above."
            field.initial = quiz.translations.get(code, {}).get(name)

    def words(self) -> dict[str, Any]:
        data, names = self.cleaned_data, self.base_fields
        given = {code: {name: data[f"{name}_{code}"] for name in names} for code, _ in self.others}
        return {name: data[name] for name in names} | {"translations": self.translations | given}


class NewQuizForm(Form):
    name = forms.CharField(max_length=80, help_text="Its title, until you give it another.")
    quiz = Address(label="Address")
    file = forms.FileField(label="Questions", help_text="An item table (CSV or .xlsx), or YAML.")

    def clean_file(self) -> Battery:
        self.unused: list[str] = []
        load = partial(load_battery, tell=self.unused.append)
        with as_form_error():
            return uploads.read_upload(self.cleaned_data["file"], load)


class PlacementForm(Form):
    quiz = forms.ChoiceField(widget=forms.RadioSelect, required=False)
    address = Address(label="Address of a new quiz", required=False)

    def __init__(self, *args: Any, battery: Battery, now: str | None, **kwargs: Any) -> None:
        offered = placing.titles()
        if quizzes.battery_faults(battery):
            del offered[VALUES]
        if now and now in offered:
            initial = {"quiz": now}
        else:
            initial = {"quiz": "", "address": placing.suggested_address(battery)}
        super().__init__(*args, initial=initial, **kwargs)
        field: Any = self.fields["quiz"]
        field.choices = [*offered.items(), ("", "A new quiz")]

    def clean(self) -> None:
        if self.errors:
            return
        quiz, address = self.cleaned_data["quiz"], self.cleaned_data["address"]
        self.slug: str = quiz or address
        if not self.slug:
            self.add_error("address", "Give the new quiz an address.")
        elif quiz and address and address != self.initial.get("address"):
            self.add_error("address", "Choose “A new quiz” above, or leave this empty.")

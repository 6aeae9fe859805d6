"""A quiz's address, and its words on the front page."""

from copy import deepcopy
from functools import partial
from typing import Any

from django import forms
from django.conf import settings

from collection.inputs.battery import Battery
from collection.inputs.documents import content_hash
from collection.inputs.items import load_battery
from measurements.models import VALUES, Series
from measurements.release import quizzes
from valuesite.editor.forms.base import Form, Paragraph, as_form_error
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
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, quiz: Series) -> None:
        self._quiz = quiz
        self._as_stored = content_hash([quiz.title, quiz.about, quiz.translations])
        initial = {"title": quiz.title, "about": quiz.about, "seen": self._as_stored}
        super().__init__(*args, initial=initial)

        self._languages = dict(settings.LANGUAGES)
        del self._languages[settings.LANGUAGE_CODE]
        for code in self._languages:
            self._add_translated_field("title", code)
            self._add_translated_field("about", code)

    def _add_translated_field(self, name: str, code: str) -> None:
        field = deepcopy(self.fields[name])
        field.label = f"{self[name].label} ({self._languages[code]})"
        field.required = False
        field.help_text = "If this is empty, visitors see the words above."
        field.initial = self._quiz.translations.get(code, {}).get(name)
        self.fields[f"{name}_{code}"] = field

    def clean(self) -> None:
        if self.cleaned_data.get("seen") != self._as_stored:
            raise forms.ValidationError(
                "Someone else has changed these words since you opened this page, so nothing was "
                "saved. Copy what you need, and open it again."
            )

    def translations(self) -> quizzes.Translations:
        """A language that the site does not offer just now keeps its words."""
        found = dict(self._quiz.translations)
        for code in self._languages:
            found[code] = {
                "title": self.cleaned_data[f"title_{code}"],
                "about": self.cleaned_data[f"about_{code}"],
            }
        return found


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

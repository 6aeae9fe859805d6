"""Where a static export will be, and what it holds."""

from django import forms

from valuesite.editor.forms.base import Form, as_form_error
from valuesite.editor.workflow import placing
from valuesite.export.addresses import Base
from valuesite.export.selection import published_slugs


def _published() -> list[tuple[str, str]]:
    titles = placing.titles()
    return [(slug, titles.get(slug, f"The {slug} study")) for slug in published_slugs()]


class ExportForm(Form):
    base_url = forms.CharField(
        label="Where the files will be",
        max_length=400,
        help_text="Such as https://www.example.org/quiz/. Every link is written for it.",
    )
    quizzes = forms.MultipleChoiceField(
        label="Only these quizzes and studies",
        choices=_published,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to export all that the site lists.",
    )

    def clean_base_url(self) -> str:
        with as_form_error():
            return str(Base.parse(self.cleaned_data["base_url"]))

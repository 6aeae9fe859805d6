"""The forms of a run's way from idea to published."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from django import forms
from django.utils import timezone

from collection import collecting, shipped
from collection.errors import Problem
from collection.models import Member, Run
from collection.planning import check_run_name
from valuesite.editor.models import Candidate
from valuesite.editor.wording import for_editors


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise forms.ValidationError(for_editors(problem)) from problem


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)


class Paragraph(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        """Browsers send CRLF, which would make an untouched text a changed one."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class RunName(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Name of the run", max_length=80, help_text="It stays in links for good.", **kwargs)

    def validate(self, name: str) -> None:
        super().validate(name)
        if name:
            with as_form_error():
                check_run_name(name)
        if Run.objects.filter(name=name).exists():
            raise forms.ValidationError(f"A run named '{name}' exists already. Choose another name.")


def free_name() -> str:
    month, taken = f"{timezone.now():%Y-%m}", set(Run.objects.values_list("name", flat=True))
    return next(name for n in count(1) if (name := month if n == 1 else f"{month}-{n}") not in taken)


class CapForm(Form):
    cap = forms.FloatField(
        label="Spending cap, in US dollars",
        min_value=0,
        required=False,
        help_text="For the whole run, with what it has spent. Empty for no cap.",
    )


class ModelsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one model."}

    def offer(self, models: list[Candidate] | list[Member]) -> None:
        labels = [m.name if m.display_name in ("", m.name) else f"{m.display_name} ({m.name})" for m in models]
        self.choices = [(model.name, label) for model, label in zip(models, labels, strict=True)]


class OpeningForm(CapForm):
    name = RunName(initial=free_name)
    models = ModelsField(label="Models from the roster", required=False)
    kept = ModelsField(required=False)
    field_order = ["name", "models", "kept", "source", "max_tokens", "cap"]

    def _offer(self, roster: list[Candidate], kept: list[Member], label: str) -> None:
        for name, models in (("models", roster), ("kept", kept)):
            field: Any = self.fields[name]
            field.offer(models)
            if not models:
                del self.fields[name]
        if kept:
            self.fields["kept"].label = label
        self.initial["models"] = [candidate.name for candidate in roster if candidate.measured]
        self.fields["cap"].help_text = (
            f"The estimate sends {collecting.PILOT} asks to each model that has a price, and keeps the replies. "
            "You can change the cap before the rest is sent. Empty for no cap."
        )

    def clean(self) -> None:
        self.chosen = self.cleaned_data.get("kept", []) + self.cleaned_data.get("models", [])
        if not self.chosen:
            raise forms.ValidationError("Choose at least one model.")


class NewRunForm(OpeningForm):
    source = forms.ModelChoiceField(
        Run.objects.filter(design="survey").only("name").order_by("-pk"),
        label="Reuse answers from",
        required=False,
        empty_label="No run: ask everything afresh",
        help_text="An answer is reused only for the same model and an unchanged question.",
    )
    max_tokens = forms.IntegerField(
        label="Completion budget, in tokens",
        min_value=1,
        max_value=1_000_000,
        help_text="For each ask, reasoning included. With a smaller one than the reused run had, nothing is reused.",
    )

    def __init__(self, *args: Any, shown: Run | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        roster = list(Candidate.objects.all())
        others = (
            list(shown.members.filter(dropped_reason="").exclude(name__in=[c.name for c in roster])) if shown else []
        )
        self._offer(roster, others, "Models on display that are not on the roster (their answers can only be reused)")
        budget = shown.protocol["max_tokens"] if shown else shipped.protocol().max_tokens
        self.initial |= {"source": shown, "max_tokens": budget}


class ExtensionForm(OpeningForm):
    def __init__(self, *args: Any, source: Run, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kept = list(source.members.filter(dropped_reason=""))
        self._offer(list(Candidate.objects.exclude(name__in=[m.name for m in kept])), kept, f"Carried from {source}")
        self.initial["kept"] = [member.name for member in kept]


class MoreModelsForm(Form):
    models = ModelsField(label="Models from the roster")

    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["models"]
        field.offer(list(Candidate.objects.exclude(name__in=run.members.values("name"))))


class ReasonForm(Form):
    reason = Paragraph(label="Reason", max_length=2000, help_text="It is published as you write it.")


class BundleForm(Form):
    file = forms.FileField(label="Bundle", help_text="A run's zip, as downloaded from this site or another.")


class RepliesForm(Form):
    name = RunName()
    file = forms.FileField(
        label="Table",
        help_text="CSV or JSON Lines, with the columns model, question, phrasing, order, repeat and reply.",
    )

"""Fields for a run's name, its models and its embeddings."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import escape

from collection.engine import embedding
from collection.models import Member, Run
from collection.runs.planning import check_run_name, first_free
from measurements.models import VALUES
from valuesite.editor.forms.base import Form, as_form_error
from valuesite.editor.models import Candidate, Embedder, Gateway
from valuesite.editor.workflow import destinations


class RunName(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label="Name of the run",
            max_length=80,
            help_text="It stays in links for good.",
            **kwargs,
        )

    def validate(self, name: str) -> None:
        super().validate(name)
        if name:
            with as_form_error():
                check_run_name(name)
        if Run.objects.filter(name=name).exists():
            raise forms.ValidationError(
                f"A run named '{name}' exists already. Choose another name."
            )


def free_name(series: str) -> str:
    """For the next run of a study or quiz, given its design or its slug.

    The runs of the eleven dimensions go by the month alone.
    """
    month = f"{timezone.now():%Y-%m}"
    name = month if series == VALUES else f"{series}-{month}"
    return first_free(name, set(Run.objects.values_list("name", flat=True)))


class ModelsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one model."}

    def offer(self, models: Sequence[Candidate | Member]) -> None:
        choices = []
        for model in models:
            if model.display_name in ("", model.name):
                choices.append((model.name, model.name))
            else:
                choices.append((model.name, f"{model.display_name} ({model.name})"))
        self.choices = choices


class EmbedderField(forms.ModelChoiceField):
    default_error_messages = {"required": "Choose the gateway that serves the embedding model."}

    def __init__(self, model: str = "") -> None:
        about = "It must serve the design’s embedding model. The estimate leaves embeddings out."
        if model:
            about = escape(f"It must serve {model}. The estimate leaves embeddings out.")
        super().__init__(
            Gateway.objects.all(),
            label="Gateway for embeddings",
            help_text=about,
            empty_label="Choose one",
        )

    def validate(self, gateway: Gateway | None) -> None:
        super().validate(gateway)
        if gateway:
            with as_form_error():
                destinations.require_allowed(gateway.address, gateway.key_variable)


def offer_embedder(form: Form, run: Run) -> None:
    if wanted := embedding.wanted(run):
        form.fields["embedder"] = EmbedderField(wanted.model)
        form.initial["embedder"] = Embedder.of(run)

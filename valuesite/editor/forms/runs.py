"""The short forms of a run's later steps."""

from typing import Any

from django import forms

from collection.models import Run
from valuesite.editor.forms.base import Form, Paragraph
from valuesite.editor.forms.fields import ModelsField, RunName, offer_embedder
from valuesite.editor.models import Candidate
from valuesite.editor.workflow.listed_models import Offer
from valuesite.editor.workflow.money import CapChoice


class CapField(forms.FloatField):
    def __init__(self, help_text: str) -> None:
        label = "Spending cap, in US dollars"
        super().__init__(label=label, min_value=0, required=False, help_text=help_text)


class CapForm(Form):
    cap = CapField("For the whole run, with what it has spent so far. You can raise it later.")
    no_cap = forms.BooleanField(
        label="Spend without a cap",
        required=False,
        help_text="Every ask is then sent, whatever it costs.",
    )

    def clean(self) -> None:
        if self.cleaned_data.get("cap") is not None and self.cleaned_data.get("no_cap"):
            raise forms.ValidationError("Either empty the cap, or untick “Spend without a cap”.")

    @property
    def choice(self) -> CapChoice:
        return CapChoice(self.cleaned_data["cap"], self.cleaned_data.get("no_cap", False))


class AgainForm(CapForm):
    name = RunName()
    field_order = ["name"]


class EmbedderForm(CapForm):
    price = forms.FloatField(
        label="Price, in US dollars per million tokens",
        min_value=0,
        required=False,
        help_text="A spending cap needs it, unless the gateway lists it or is your own server.",
    )

    def __init__(self, *args: Any, run: Run, sends: bool, **kwargs: Any) -> None:
        """`sends` says that saving the form starts the embedding."""
        initial = {"cap": run.max_cost, "price": run.embedding_price}
        super().__init__(*args, initial=initial, **kwargs)
        offer_embedder(self, run)
        self.order_fields(["embedder", "price"])
        if not sends:
            del self.fields["no_cap"]


class MoreModelsForm(Form):
    models = ModelsField(label="Models from the roster")

    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["models"]
        if not run.protocol.get("elsewhere"):
            field.offer(list(Candidate.objects.exclude(name__in=run.members.values("name"))))


class ListedModelsForm(Form):
    models = ModelsField()

    def __init__(self, *args: Any, offer: Offer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["models"]
        field.choices = [(model.name, model.display_name) for model in offer.models]
        self.initial["models"] = [model.name for model in offer.models if model.ticked]


class ReasonForm(Form):
    reason = Paragraph(
        label="Reason", max_length=2000, help_text="It is published as you write it."
    )

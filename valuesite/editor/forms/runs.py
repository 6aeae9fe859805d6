"""The short forms of a run's later steps, and of its imports."""

from typing import Any

from django import forms

from collection.models import Run
from valuesite.editor.forms.base import Form, Paragraph
from valuesite.editor.forms.fields import ModelsField, RunName, offer_embedder
from valuesite.editor.models import Candidate


class CapForm(Form):
    cap = forms.FloatField(
        label="Spending cap, in US dollars",
        min_value=0,
        required=False,
        help_text="For the whole run, with what it has spent. Empty for no cap.",
    )


class AgainForm(Form):
    name = RunName()
    cap = forms.FloatField(
        label="Spending cap, in US dollars",
        min_value=0,
        help_text="Asking starts at once, and stops here. You can raise it later.",
    )


class EmbedderForm(CapForm):
    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        super().__init__(*args, initial={"cap": run.max_cost}, **kwargs)
        offer_embedder(self, run)
        self.order_fields(["embedder", "cap"])


class MoreModelsForm(Form):
    models = ModelsField(label="Models from the roster")

    def __init__(self, *args: Any, run: Run, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["models"]
        if not run.protocol.get("elsewhere"):
            field.offer(list(Candidate.objects.exclude(name__in=run.members.values("name"))))


class ReasonForm(Form):
    reason = Paragraph(
        label="Reason", max_length=2000, help_text="It is published as you write it."
    )


class BundleForm(Form):
    file = forms.FileField(
        label="Bundle", help_text="A run's zip, as downloaded from this site or another."
    )


class RepliesForm(Form):
    name = RunName()
    file = forms.FileField(
        label="Table",
        help_text=(
            "CSV, .xlsx or JSON Lines, with the columns model, question, and either answer (an "
            "option's text or number) or reply (raw text). It may be gzipped."
        ),
    )

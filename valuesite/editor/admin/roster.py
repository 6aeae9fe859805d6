"""The roster: models, and variants of them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from collection.inputs.variants import Variant
from valuesite.editor.forms.base import Paragraph, as_form_error
from valuesite.editor.models import Candidate, Gateway
from valuesite.editor.workflow import destinations
from valuesite.editor.workflow.displayed import run_on_display
from valuesite.editor.workflow.roster import correct_drafts

SETTINGS = ["label", "system", "temperature", "reasoning_effort", "language"]


class VariantForm(forms.ModelForm):
    variant_of = forms.ModelChoiceField(
        Candidate.objects.filter(variant_of=None),
        label="Model",
        help_text="The variant takes its gateway, prices and request fields.",
    )
    label = forms.CharField(
        max_length=60, required=False, help_text="What readers see after the model's name."
    )
    system = Paragraph(label="System prompt", required=False, help_text="It is published.")
    temperature = forms.FloatField(min_value=0, max_value=2, required=False)
    reasoning_effort = forms.CharField(required=False, help_text="Such as low or high.")
    language = forms.CharField(
        required=False, help_text="A code such as es. The questions need that translation."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(self.instance.variant)
        if not self.instance.pk:
            self.initial["scored"] = False

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return

        data = self.cleaned_data
        row = self.instance
        model = data["variant_of"]
        row.variant = {name: data[name] for name in SETTINGS if data[name] not in ("", None)}
        with as_form_error():
            row.name = Variant.parse(row.variant | {"of": model.name}, "The variant").usual_name
        row.gateway = model.gateway
        if Candidate.objects.exclude(pk=row.pk).filter(name=row.name).exists():
            raise forms.ValidationError("The roster has such a variant. Give this one a label.")


class CandidateForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return
        if (data["input_price"] is None) != (data["output_price"] is None):
            raise forms.ValidationError("Give both prices, or neither.")
        with as_form_error():
            Candidate(**data).entry()
            if data["hosted"] is None and destinations.is_local(data["gateway"]):
                self.add_error("hosted", "A local address may front any model. Say which this is.")


@admin.register(Candidate)
class CandidateAdmin(admin.ModelAdmin):
    form = CandidateForm
    list_display = ["name", "measured", "scored", "shown_as", "gateway"]
    list_editable = ["measured", "scored"]
    actions = None
    change_list_template = "editor/lists/roster.html"
    prices = (
        "US dollars per million tokens. They stand over the gateway's own list. A spending cap "
        "needs them wherever the gateway is not Vercel or OpenRouter."
    )
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "name",
                    "gateway",
                    "display_name",
                    "maker",
                    "product",
                    "family",
                    "released",
                    "measured",
                    "scored",
                    "hosted",
                ]
            },
        ),
        (
            "Prices",
            {
                "fields": ["input_price", "output_price"],
                "description": prices,
            },
        ),
        ("Requests", {"fields": ["pin", "request", "unlisted"], "classes": ["collapse"]}),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: Candidate | None = None) -> Any:
        if _is_variant(request, obj):
            return [(None, {"fields": ["variant_of", *SETTINGS, "measured", "scored"]})]
        return self.fieldsets

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        kwargs["form"] = VariantForm if _is_variant(request, obj) else CandidateForm
        return super().get_form(request, obj, change, **kwargs)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        title = "Add a variant" if _is_variant(request, None) else "Add a model"
        return super().add_view(request, form_url, {"title": title})

    def save_model(self, request: HttpRequest, obj: Candidate, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        scored_changed = change and "scored" in form.changed_data
        correct_drafts(obj, scored_changed=scored_changed, by=request.user.get_username())

    @admin.display(description="shown as")
    def shown_as(self, candidate: Candidate) -> str:
        return str(candidate)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        newest = Gateway.objects.order_by("pk").last()
        return {"gateway": newest} | super().get_changeform_initial_data(request)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        facts = {"title": "Roster", "shown": run_on_display(), "gateways": Gateway.objects.all()}
        return super().changelist_view(request, facts)


def _is_variant(request: HttpRequest, candidate: Candidate | None) -> bool:
    return bool(candidate.variant_of) if candidate else "as_variant" in request.GET

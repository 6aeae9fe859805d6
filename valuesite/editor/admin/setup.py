"""Gateways and protocol changes."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from collection.errors import Problem
from collection.gateway.services import SERVICES
from valuesite.editor.forms.base import Paragraph, as_form_error
from valuesite.editor.models import Gateway, ProtocolChange
from valuesite.editor.remedies import for_editors
from valuesite.editor.workflow import changes, connections, destinations
from valuesite.editor.workflow.displayed import run_on_display


class GatewayForm(forms.ModelForm):
    # A list, so that a key cannot be pasted here and stored.
    key_variable = forms.ChoiceField(
        required=False,
        help_text=(
            "The environment variable that holds the key. "
            "The operator sets it, and says where it may go."
        ),
        error_messages={"invalid_choice": "The operator has not offered that variable."},
    )

    class Meta:
        model = Gateway
        fields = ["name", "address", "key_variable", "host", "concurrency"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        granted = destinations.granted()
        offered = list(granted)
        for service in SERVICES.values():
            offered += [(service.name, variable) for variable in service.key_variables]

        choices = [("", "The service's usual one; none for a URL")]
        for address, variable in offered:
            if variable:
                choices.append((variable, f"{variable}, for {address}"))
        field: Any = self.fields["key_variable"]
        field.choices = choices

        if "address" in self.fields:
            addresses = dict.fromkeys([*SERVICES, *(address for address, _ in granted)])
            self.fields["address"].help_text = render_to_string(
                "editor/cells/address_help.html", {"addresses": list(addresses)}
            )

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            with as_form_error():
                destinations.require_allowed(
                    self.cleaned_data["address"], self.cleaned_data["key_variable"]
                )


@admin.register(Gateway)
class GatewayAdmin(admin.ModelAdmin):
    form = GatewayForm
    list_display = ["name", "connection", "its_models", "address", "key_variable"]
    actions = None
    change_list_template = "editor/lists/gateways.html"

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "Gateways"})

    @admin.display(description="connection")
    def connection(self, gateway: Gateway) -> str:
        return render_to_string("editor/cells/test_button.html", {"gateway": gateway})

    @admin.display(description="models")
    def its_models(self, gateway: Gateway) -> str:
        return render_to_string("editor/cells/choose_link.html", {"gateway": gateway})

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self.test))
        return [path("<int:pk>/test/", view, name="test-gateway"), *super().get_urls()]

    def test(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied

        gateway = get_object_or_404(Gateway, pk=pk)
        try:
            found = connections.try_out(gateway)
        except Problem as problem:
            messages.error(request, for_editors(problem))
        else:
            news = render_to_string("editor/connection.html", {"gateway": gateway, "found": found})
            level = messages.SUCCESS if found.is_confirmed else messages.WARNING
            messages.add_message(request, level, news)
        return redirect("admin:editor_gateway_changelist")


class ChangeForm(forms.ModelForm):
    change = Paragraph(label="What changed", max_length=4000)
    reason = Paragraph(
        label="Why", max_length=4000, help_text="Both are published, and cannot be edited later."
    )

    def clean_date(self) -> Any:
        if self.cleaned_data["date"] > timezone.localdate():
            raise forms.ValidationError(
                "A change is recorded once it has been made. Give today or an earlier day."
            )
        return self.cleaned_data["date"]


@admin.register(ProtocolChange)
class ProtocolChangeAdmin(admin.ModelAdmin):
    """A record that could be rewritten would prove nothing, so another entry mends a mistake."""

    form = ChangeForm
    list_display = ["date", "change", "reason", "results_seen", "recorded_by"]
    radio_fields = {"results_seen": admin.HORIZONTAL}
    change_list_template = "editor/lists/protocol_changes.html"

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: ProtocolChange, form: Any, change: bool
    ) -> None:
        obj.recorded_by = request.user.get_username()
        obj.save()
        changes.tell_drafts()

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        facts = {
            "title": "Protocol changes",
            "shown": run_on_display(),
            "unpublished_changes": changes.unpublished(),
        }
        return super().changelist_view(request, facts)

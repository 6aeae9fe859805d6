"""Choosing models from a gateway's list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from valuesite.editor.forms.runs import ListedModelsForm
from valuesite.editor.models import Gateway
from valuesite.editor.views.frame import needs, page, posted
from valuesite.editor.workflow import first_run, listed_models


@needs("editor.add_gateway")
@require_POST
def use_service(request: HttpRequest, service: str) -> HttpResponse:
    return redirect("admin:choose-models", first_run.gateway_for(service).pk)


@needs("editor.add_candidate")
@needs("editor.change_candidate")
def choose_models(request: HttpRequest, number: int) -> HttpResponse:
    gateway = get_object_or_404(Gateway, pk=number)
    offer = listed_models.offer_at(gateway)
    form = ListedModelsForm(posted(request), offer=offer)
    if form.is_valid():
        listed_models.choose(gateway, offer, form.cleaned_data["models"])
        return redirect("admin:new-run")

    return page(
        request,
        "choose_models",
        f"Choose models at {gateway}",
        gateway=gateway,
        offer=offer,
        form=form,
        ticked=set(form["models"].value()),
    )

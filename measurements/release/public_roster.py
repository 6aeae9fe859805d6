"""A roster as a bundle holds it. A model may have to be asked for by a private address."""

from django.utils.text import slugify

from collection.gateway.public_names import public_name
from collection.inputs.request_fields import without_private_fields
from collection.inputs.variants import Variant
from measurements.bundles.formats import Row


def public_roster(models: list[Row]) -> dict[str, Row]:
    """By each model's name in the database."""
    names = {model["name"]: _name_of(model) for model in models}
    return {model["name"]: _public_model(model, names) for model in models}


def _name_of(model: Row) -> str:
    name: str = model["name"]
    variant = Variant.in_details(model["details"])
    if variant and name.startswith(variant.of):
        return public_name(variant.of) + name.removeprefix(variant.of)
    return public_name(name)


def _public_model(model: Row, names: dict[str, str]) -> Row:
    name = names[model["name"]]
    public = model | {
        "name": name,
        "display_name": _display_name(model),
        "dropped_reason": model["dropped_reason"].replace(model["name"], name),
        "details": _details(model["details"]),
    }
    if name != model["name"]:
        public["slug"] = slugify(name.replace(".", "-").replace("@", "-"))
    if sibling := model.get("sibling"):
        public["sibling"] = names.get(sibling) or public_name(sibling)
    return public


def _display_name(model: Row) -> str:
    """Unless the editor gave one, it is the name that was asked for."""
    shown: str = model["display_name"]
    variant = Variant.in_details(model["details"])
    if not variant:
        return shown.replace(model["name"], public_name(model["name"]))
    if shown == variant.marked(variant.of):
        return variant.marked(public_name(variant.of))
    return shown.replace(variant.of, public_name(variant.of))


def _details(details: Row) -> Row:
    public = dict(details)
    if variant := Variant.in_details(details):
        public["variant"] = details["variant"] | {"of": public_name(variant.of)}
    if isinstance(details.get("request"), dict):
        public["request"] = without_private_fields(details["request"])
    if isinstance(details.get("server_build"), str):
        public["server_build"] = public_name(details["server_build"])
    return public

"""What an older bundle's raw files give away about the account that asked.

Before analysis version 3, bundles held gateways' URLs, services' error messages, and whatever
name a server gave its model.
"""

from collections import Counter
from enum import StrEnum

from collection.gateway.diagnosis import TIMED_OUT, is_error
from collection.gateway.privacy import (
    HEADERS,
    has_private_names,
    has_unlisted_fields,
    public_host_from,
)
from collection.gateway.public_names import public_name
from collection.gateway.responses import dig, parse
from collection.gateway.services import is_loopback
from collection.inputs.variants import Variant
from measurements.bundles.archive import MANIFEST, ZIP, Bundle
from measurements.bundles.formats import Row

FIRST_CLEAN_VERSION = 3
# The other files hold figures, and nothing that a gateway said of itself.
RAW_FILES = (ZIP, MANIFEST, "asks.jsonl", "asks.csv", "attempts.jsonl")
# What a model server on the same machine adds to the published headers.
HARMLESS_HEADERS = HEADERS | {
    "server", "connection", "keep-alive", "transfer-encoding", "access-control-allow-origin",
}  # fmt: skip
FIELDS = ("kind", "gateway", "status", "headers", "body", "error")


class Exposure(StrEnum):
    ADDRESS = "address"
    ERROR_TEXT = "error_text"
    # Release 0.1.0 kept every header and field of a response.
    ACCOUNT_FIELDS = "account_fields"
    SERVED_NAME = "served_name"
    # This one is in every table, and on every page.
    ROSTER_NAME = "roster_name"


def exposures_in(bundle: Bundle) -> list[Exposure]:
    if not bundle.predates(FIRST_CLEAN_VERSION):
        return []

    manifest = bundle.manifest
    unfiltered = manifest["software_version"] == "0.1.0"
    gateways = {model["gateway"] for model in manifest["models"] + manifest["dropped"]}
    found = set()
    for attempt in bundle.records("attempts.jsonl", FIELDS):
        gateways.add(attempt["gateway"])
        if _quotes_an_error(attempt):
            found.add(Exposure.ERROR_TEXT)
        if unfiltered and _has_account_fields(attempt):
            found.add(Exposure.ACCOUNT_FIELDS)
        if Exposure.SERVED_NAME not in found and has_private_names(attempt):
            found.add(Exposure.SERVED_NAME)

    # Replies from a table have no attempts.
    if with_public_names(manifest) != manifest:
        found.add(Exposure.SERVED_NAME)
    if any(map(_is_named_by_address, manifest["models"] + manifest["dropped"])):
        found.add(Exposure.ROSTER_NAME)
    if any("://" in gateway and not is_loopback(gateway) for gateway in gateways):
        found.add(Exposure.ADDRESS)
    return [exposure for exposure in Exposure if exposure in found]


def with_public_names(manifest: Row) -> Row:
    """For pages, which show the names that servers gave even where the raw files are held back."""
    models = [
        model | {"collected": _public_collected(model["collected"])} for model in manifest["models"]
    ]
    return manifest | {"models": models, "collected": _public_collected(manifest["collected"])}


def _public_collected(collected: Row) -> Row:
    served = Counter[str]()
    for name, replies in collected["served_models"].items():
        served[public_name(name)] += replies

    hosts = []
    for host in collected["hosts"]:
        hosts.append(host | {"host": public_host_from(host["host"], host["source"])})
    return collected | {"served_models": dict(served), "hosts": hosts}


def _is_named_by_address(model: Row) -> bool:
    variant = Variant.in_details(model["details"])
    requested: str = variant.of if variant else model["name"]
    return public_name(requested) != requested


def _quotes_an_error(attempt: Row) -> bool:
    body, cause = attempt["body"], attempt["error"]
    if body is None:
        # No service spoke, but the cause may name the machine that could not be reached.
        names_a_machine = cause and not cause.startswith(TIMED_OUT)
        return bool(names_a_machine) and not is_loopback(attempt["gateway"])

    if attempt["kind"] != "fault" and attempt["status"] == 200 and '"error"' not in body:
        return False  # nearly every attempt, so it is spared the parsing
    data = parse(body)
    if not body.strip() or data == {}:
        return False
    return data is None or is_error(attempt["status"], data) or bool(dig(data, "message"))


def _has_account_fields(attempt: Row) -> bool:
    if not HARMLESS_HEADERS.issuperset(attempt["headers"]):
        return True
    return not is_loopback(attempt["gateway"]) and has_unlisted_fields(attempt["body"])

"""Where requests go, and how each service wants them."""

import ipaddress
import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from yarl import URL

from collection.errors import Problem, Remedy

# A shorter key is a local server's placeholder, such as "x": blanking it out would wreck the
# replies.
SHORTEST_SECRET = 8


@dataclass(frozen=True)
class Unheeded:
    """Settings that a server takes without an error, and does not follow."""

    fields: tuple[str, ...]
    temperature_above: float


# The label of a server on the machine that asks.
LOCAL_HOST = "local"

# By the server's host name.
UNHEEDED = {
    "api.anthropic.com": Unheeded(("reasoning_effort", "reasoning"), temperature_above=1),
}


@dataclass(frozen=True)
class Gateway:
    name: str
    url: str
    key_variables: tuple[str, ...] = ()
    url_variable: str = ""
    key: str = field(default="", repr=False)
    # The label for a server that is itself the host.
    host: str = ""
    # A router serves one name from several hosts, and can be asked afterwards which it was.
    routes: bool = False
    token_cap: str = "max_tokens"
    extra_headers: tuple[tuple[str, str], ...] = ()
    # A page that costs nothing, and that only a good key opens.
    key_page: str = ""

    @property
    def loopback(self) -> bool:
        return is_loopback(self.url)

    @property
    def local(self) -> bool:
        return self.name not in SERVICES and self.loopback

    @property
    def prices_per_token(self) -> bool:
        """Other servers list prices per token, per thousand or per million, and do not say."""
        return self.name in SERVICES

    @property
    def headers(self) -> dict[str, str]:
        headers = {"cache-control": "no-cache, no-store", "cf-aig-skip-cache": "true"}
        headers.update(self.extra_headers)
        if self.key:
            headers["authorization"] = f"Bearer {self.key}"
        return headers

    def body(
        self, model: str, messages: list[dict[str, str]], max_tokens: int, pin: str = ""
    ) -> dict[str, Any]:
        """No temperature, top-p or seed: the protocol measures the provider's own decoding."""
        body: dict[str, Any] = {"model": model, "messages": messages, self.token_cap: max_tokens}
        if pin and self.name == "vercel":
            body["providerOptions"] = {"gateway": {"only": [pin]}}
        if pin and self.name == "openrouter":
            body["provider"] = {"only": [pin], "allow_fallbacks": False}
        return body

    def settings(self, variant: dict[str, Any]) -> dict[str, Any]:
        """A variant's request fields, as this service spells them."""
        fields: dict[str, Any] = {}
        if variant.get("temperature") is not None:
            fields["temperature"] = variant["temperature"]
        if effort := variant.get("reasoning_effort"):
            routed = {"reasoning": {"effort": effort}}
            fields |= routed if self.routes else {"reasoning_effort": effort}
        return fields

    def why_unheeded(self, fields: dict[str, Any]) -> str:
        """Empty unless this server is known not to do as these request fields say."""
        unheeded = UNHEEDED.get(URL(self.url).host or "")
        if unheeded is None:
            return ""
        for name in unheeded.fields:
            if name in fields:
                return f"this server ignores {name}"
        if fields.get("temperature", 0) > unheeded.temperature_above:
            return f"this server lowers any temperature to {unheeded.temperature_above:g} at most"
        return ""

    @staticmethod
    def extended(body: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
        """The body with a roster's further fields. Where both set one, the body's stands."""
        merged = fields | body
        for name, own in body.items():
            if isinstance(own, dict) and isinstance(fields.get(name), dict):
                merged[name] = Gateway.extended(own, fields[name])
        return merged

    def redact(self, text: str) -> str:
        """Servers echo a key in errors, sometimes with JSON's escaped slashes."""
        if len(self.key) < SHORTEST_SECRET:
            return text
        return text.replace(self.key, "[key]").replace(self.key.replace("/", "\\/"), "[key]")

    def rejected_key(self, how: str) -> Problem:
        cause = f"{self.name} rejected the key ({how})."
        if not self.key_variables:
            return Problem(cause, Remedy.NAME_KEY)
        return Problem(cause, Remedy.REPLACE_KEY, variable=self.key_variables[0])


SERVICES = {
    "vercel": Gateway(
        name="vercel",
        url="https://ai-gateway.vercel.sh/v1",
        key_variables=("AI_GATEWAY_API_KEY", "VERCEL_AI_GATEWAY_API_KEY", "VERCEL_OIDC_TOKEN"),
        url_variable="AI_GATEWAY_BASE_URL",
        key_page="credits",
        routes=True,
    ),
    "openrouter": Gateway(
        name="openrouter",
        url="https://openrouter.ai/api/v1",
        key_variables=("OPENROUTER_API_KEY",),
        url_variable="OPENROUTER_BASE_URL",
        key_page="key",
        routes=True,
        extra_headers=(("x-openrouter-cache", "false"), ("x-openrouter-metadata", "enabled")),
    ),
    "openai": Gateway(
        name="openai",
        url="https://api.openai.com/v1",
        key_variables=("OPENAI_API_KEY",),
        url_variable="OPENAI_BASE_URL",
        host="OpenAI",
        token_cap="max_completion_tokens",
    ),
}


def resolve(address: str, *, host: str = "", key_variable: str = "") -> Gateway:
    """`address` is a service's name or a base URL. A URL gets only the key in `key_variable`."""
    gateway = _service(address) or _server(address)
    if host and gateway.routes:
        raise Problem(
            f"{gateway.name} reports its own hosts, so none can be declared. To choose one, pin it."
        )
    if "://" in host:
        raise Problem("A host label is published. Give a name, such as “Our lab”, and no address.")

    variables = (key_variable,) if key_variable else gateway.key_variables
    key = next(filter(None, (os.environ.get(name, "").strip() for name in variables)), "")
    if variables and not key:
        raise Problem(f"There is no key for {gateway.name}.", Remedy.SET_KEY, variable=variables[0])
    if not (key.isascii() and key.isprintable()):
        raise Problem(f"The key in {variables[0]} has characters that no key has. Copy it again.")
    return replace(gateway, key_variables=variables, key=key, host=host or gateway.host)


@lru_cache(64)
def is_loopback(url: str) -> bool:
    try:
        host = URL(url).host or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _service(address: str) -> Gateway | None:
    for service in SERVICES.values():
        if address.rstrip("/") == service.url:
            return service
        if address.lower() == service.name:
            return replace(
                service, url=_base_url(os.environ.get(service.url_variable) or service.url)
            )
    return None


def _server(address: str) -> Gateway:
    url = _base_url(address)
    gateway = Gateway(name=url, url=url, extra_headers=(("x-openrouter-cache", "false"),))
    return replace(gateway, host=LOCAL_HOST) if gateway.loopback else gateway


def _base_url(address: str) -> str:
    # The address is not repeated in these messages, as it may hold a secret.
    unknown = (
        f"The gateway must be {', '.join(SERVICES)} or a base URL such as http://127.0.0.1:8080/v1."
    )
    try:
        url = URL(address.strip())
        host = (url.raw_host or "").encode("idna").decode()  # fails where the resolver would
    except ValueError as error:
        raise Problem(unknown) from error
    if url.scheme not in ("http", "https") or not host or not host.isprintable() or " " in host:
        raise Problem(unknown)
    if url.user or url.password or url.query_string or url.fragment:
        raise Problem(
            "A gateway's URL is stored, so it cannot hold a password or a query.",
            Remedy.NAME_KEY,
        )
    if url.path.rstrip("/") == "" or url.path.rstrip("/").endswith("/chat/completions"):
        raise Problem("Give the gateway's base URL, which ends in /v1.")
    return str(url).rstrip("/")

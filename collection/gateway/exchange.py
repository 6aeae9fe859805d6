"""One HTTP request, kept whole as an attempt."""

import asyncio
import os
import ssl
import time
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib import request

import certifi
from django.utils import timezone
from yarl import URL

from collection.gateway.diagnosis import NOT_SENT, TIMED_OUT, TOO_LARGE
from collection.gateway.responses import storable
from collection.gateway.services import Gateway
from collection.models import Attempt, Kind

if TYPE_CHECKING:
    import aiohttp  # slow to load, and only a process that asks needs it

MAX_BODY_BYTES = 16_000_000
MAX_HEADER_BYTES = 100_000
CONNECT_SECONDS = 15
PRIVATE_HEADERS = {"set-cookie", "authorization", "openai-organization", "openai-project"}


class Connection:
    """One connection to a gateway, for one request at a time."""

    def __init__(self, gateway: Gateway, deadline: float) -> None:
        self.gateway, self.deadline = gateway, deadline
        self._session: aiohttp.ClientSession | None = None
        self._timer: asyncio.Timeout | None = None

    async def post(self, path: str, body: dict[str, Any]) -> Attempt:
        return await self._send("POST", path, body)

    async def get(self, path: str, **query: str) -> Attempt:
        return await self._send("GET", path, query)

    def abandon(self) -> None:
        """Ends the request in flight as if its deadline had come."""
        if self._timer and not self._timer.expired():
            self._timer.reschedule(asyncio.get_running_loop().time())

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _send(self, method: str, path: str, content: dict[str, Any]) -> Attempt:
        import aiohttp

        gateway, started = self.gateway, time.monotonic()
        attempt = Attempt(
            kind=Kind.FAULT, gateway=gateway.name, declared_host=gateway.host, request=content
        )
        attempt.started_at = timezone.now()
        try:
            async with asyncio.timeout(self.deadline) as self._timer:
                await self._receive(method, path, attempt)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            attempt.error = f"{NOT_SENT}: {self._clean(str(error))}"
        # The text of the next two can hold a proxy's password.
        except aiohttp.ClientHttpProxyError as error:
            attempt.error = f"{NOT_SENT}: the proxy answered HTTP {error.status}"
        except aiohttp.InvalidURL:
            attempt.error = f"{NOT_SENT}: its address, or its proxy's, is not valid"
        except TimeoutError:
            attempt.error = f"{TIMED_OUT} after {time.monotonic() - started:.0f} s"
        except aiohttp.ClientError as error:
            attempt.error = f"{type(error).__name__}: {self._clean(str(error))}"
        finally:
            self._timer = None
        attempt.duration_ms = round((time.monotonic() - started) * 1000)
        return attempt

    async def _receive(self, method: str, path: str, attempt: Attempt) -> None:
        import aiohttp

        self._session = self._session or _open(self.gateway)
        url = path if "://" in path else f"{self.gateway.url}/{path}"
        content: dict[str, Any] = {"json" if method == "POST" else "params": attempt.request}
        async with self._session.request(method, url, allow_redirects=False, **content) as response:
            attempt.status, headers = response.status, response.headers
            names = (name for name in map(str.lower, headers) if name not in PRIVATE_HEADERS)
            attempt.headers = {
                self._clean(name): self._clean(", ".join(headers.getall(name))) for name in names
            }
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise aiohttp.ClientPayloadError(
                        f"{TOO_LARGE} {MAX_BODY_BYTES // 1_000_000} MB"
                    )
            attempt.body = self._clean(body.decode(errors="replace"))

    def _clean(self, text: str) -> str:
        return storable(self.gateway.redact(text))


def _open(gateway: Gateway) -> "aiohttp.ClientSession":
    import aiohttp

    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=_trust()),
        headers=gateway.headers,
        # A proxy from the environment could not reach this machine's loopback.
        proxy=None if gateway.loopback else _proxy(URL(gateway.url)),
        timeout=aiohttp.ClientTimeout(connect=CONNECT_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
        max_field_size=MAX_HEADER_BYTES,
    )


def _proxy(url: URL) -> str | None:
    """From the environment alone: on macOS, asking the system after a fork can crash.

    aiohttp's `trust_env` would look this up for each request, and send ~/.netrc's logins as well.
    """
    direct = request.proxy_bypass_environment(url.authority)  # type: ignore[attr-defined]
    proxies = {} if direct else request.getproxies_environment()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


@cache
def _trust() -> ssl.SSLContext:
    own = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    return ssl.create_default_context(cafile=None if own else certifi.where())

"""One HTTP request, kept whole as an attempt."""

import asyncio
import time
from functools import cache
from ssl import SSLContext
from typing import Any

import httpx
from django.utils import timezone

from collection.gateways import Gateway
from collection.models import Attempt, Kind
from collection.responses import storable

MAX_BODY_BYTES = 16_000_000
CONNECT_SECONDS = 15
NOT_SENT = "could not connect"
PRIVATE_HEADERS = {"set-cookie", "authorization", "openai-organization", "openai-project"}


class Line:
    """One connection. Each lane has its own: httpx's shared pool spends most of its time searching itself."""

    def __init__(self, gateway: Gateway, deadline: float) -> None:
        self.gateway, self.deadline = gateway, deadline
        timeout = httpx.Timeout(None, connect=CONNECT_SECONDS)
        self._client = httpx.AsyncClient(verify=_trust(), timeout=timeout, **gateway.client_options())
        self._timer: asyncio.Timeout | None = None

    async def post(self, path: str, body: dict[str, Any]) -> Attempt:
        return await self._send(self._client.build_request("POST", path, json=body), body)

    async def get(self, path: str, **query: str) -> Attempt:
        return await self._send(self._client.build_request("GET", path, params=query), query)

    def abandon(self) -> None:
        """Ends the request in flight as if its deadline had come."""
        if self._timer and not self._timer.expired():
            self._timer.reschedule(asyncio.get_running_loop().time())

    async def close(self) -> None:
        await self._client.aclose()

    async def _send(self, request: httpx.Request, content: dict[str, Any]) -> Attempt:
        gateway, started = self.gateway, time.monotonic()
        attempt = Attempt(kind=Kind.FAULT, gateway=gateway.name, declared_host=gateway.host, request=content)
        attempt.started_at = timezone.now()
        try:
            # httpx's own timeout restarts with every chunk, so a dripping reply would never end.
            async with asyncio.timeout(self.deadline) as self._timer:
                await self._receive(request, attempt)
        except TimeoutError:
            attempt.error = f"no complete reply after {time.monotonic() - started:.0f} s"
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            attempt.error = f"{NOT_SENT}: {self._clean(str(error)) or 'timed out'}"
        except httpx.HTTPError as error:
            attempt.error = f"{type(error).__name__}: {self._clean(str(error))}"
        finally:
            self._timer = None
        attempt.duration_ms = round((time.monotonic() - started) * 1000)
        return attempt

    async def _receive(self, request: httpx.Request, attempt: Attempt) -> None:
        response = await self._client.send(request, stream=True)
        try:
            attempt.status = response.status_code
            attempt.headers = {k: self._clean(v) for k, v in response.headers.items() if k not in PRIVATE_HEADERS}
            body = bytearray()
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise httpx.DecodingError(f"the response is over {MAX_BODY_BYTES // 1_000_000} MB")
            attempt.body = self._clean(body.decode(errors="replace"))
        finally:
            await response.aclose()

    def _clean(self, text: str) -> str:
        return storable(self.gateway.redact(text))


@cache
def _trust() -> SSLContext:
    return httpx.create_ssl_context()

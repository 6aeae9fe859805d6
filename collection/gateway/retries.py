"""Trying a request again, after a pause that doubles."""

import asyncio
import random
from collections.abc import Awaitable, Callable

# Makes one attempt, and is told whether it is the last. It returns None if no other is called
# for, and otherwise the seconds that the server asked it to wait.
Try = Callable[[bool], Awaitable[float | None]]
Sleep = Callable[[float], Awaitable[None]]


async def retry(once: Try, attempts: int, backoff: float, sleep: Sleep = asyncio.sleep) -> None:
    for number in range(attempts):
        last = number + 1 == attempts
        wait = await once(last)
        if wait is None or last:
            return
        await sleep(wait + backoff_after(number, backoff))


def backoff_after(number: int, backoff: float) -> float:
    """Jitter keeps requests that failed together from coming back together."""
    return backoff * 2**number * random.uniform(0.5, 1)

"""Lets a pause or an interrupt cut short requests that cost nothing, such as look-ups."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from django.db import connection

from collection.engine.control import HEARTBEAT, Watch
from collection.models import Run


def unless_paused(work: Coroutine[Any, Any, None], run: Run, watch: Watch) -> bool:
    """Returns whether the work came to its own end."""

    def paused() -> bool:
        try:
            return watch.interrupt.is_set() or Run.objects.filter(pk=run.pk, paused=True).exists()
        finally:
            connection.close()  # this thread's own

    async def race() -> bool:
        task = asyncio.create_task(work)
        while not task.done():
            await asyncio.wait([task], timeout=HEARTBEAT)
            if not task.done() and await asyncio.to_thread(paused):
                return False  # asyncio.run cancels the task
        task.result()
        return True

    return asyncio.run(race())

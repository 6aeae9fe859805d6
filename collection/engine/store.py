"""Keeps the database off the event loop, and commits many attempts at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connections

from collection.engine.ledger import Funds, Ledger, Result
from collection.models import Ask
from collection.runs.outcomes import settle_all

T = TypeVar("T")
# Long enough to gather several replies under one sync of the disk.
GATHER_SECONDS = 0.1


class Store:
    def __init__(
        self,
        ledger: Ledger,
        on_error: Callable[[Exception], None],
        on_read: Callable[[list[Ask]], None] = lambda asks: None,
    ) -> None:
        self._ledger = ledger
        self._on_error = on_error
        self._on_read = on_read
        self._thread = ThreadPoolExecutor(1)
        self.error: Exception | None = None

        # Results that wait for the next commit, that commit, and all that have not ended.
        self._batch: list[Result] = []
        self._commit: asyncio.Task[None] | None = None
        self._commits: set[asyncio.Task[None]] = set()
        self._commit_lock = asyncio.Lock()

        # Reservations are gathered in the same way.
        self._wanted: list[tuple[Ask, float]] = []
        self._reserving: asyncio.Task[list[Funds] | None] | None = None
        self._reserving_lock = asyncio.Lock()

    async def call(self, function: Callable[..., T], *args: Any) -> T | None:
        """None once the database has failed; the failure is reported once."""
        if self.error is None:
            try:
                return await asyncio.get_running_loop().run_in_executor(
                    self._thread, self._unless_failed, function, args
                )
            except Exception as error:
                self._on_error(error)
        return None

    def submit(self, result: Result) -> asyncio.Task[None]:
        """The task ends when the result is committed, or the store has failed."""
        self._batch.append(result)
        if self._commit is None:
            self._commit = asyncio.create_task(self._flush())
            self._commits.add(self._commit)
            self._commit.add_done_callback(self._commits.discard)
        return self._commit

    async def reserve(self, ask: Ask, worst: float) -> Funds | None:
        """Those who ask while one reservation is being committed share the next commit."""
        place = len(self._wanted)
        self._wanted.append((ask, worst))
        self._reserving = self._reserving or asyncio.create_task(self._reserve_wanted())
        answers = await self._reserving
        return answers[place] if answers else None

    async def drain(self) -> None:
        await asyncio.gather(*self._commits)

    async def close(self) -> None:
        """Tries once more to store what is left: the lock or the full disk may have passed."""
        await self.drain()
        if self._batch or self.error is None:
            self.error = None
            await self._flush()
            await self.call(self._ledger.release)
        await asyncio.get_running_loop().run_in_executor(self._thread, connections.close_all)
        self._thread.shutdown()

    async def _flush(self) -> None:
        async with self._commit_lock:
            await asyncio.sleep(GATHER_SECONDS)
            batch, self._batch = self._batch, []
            self._commit = None
            if batch and not await self.call(self._record, batch):
                self._batch += batch
            await self.call(settle_all, self._ledger.run, self._on_read)

    async def _reserve_wanted(self) -> list[Funds] | None:
        async with self._reserving_lock:
            wanted, self._wanted = self._wanted, []
            self._reserving = None
            return await self.call(self._ledger.reserve, wanted)

    def _record(self, batch: list[Result]) -> bool:
        for result in batch:
            result.attempt.pk = None  # a commit that failed may have numbered it
        self._ledger.record(batch)
        return True

    def _unless_failed(self, function: Callable[..., T], args: tuple[Any, ...]) -> T | None:
        # Calls queued behind a failure would each wait out the same lock.
        try:
            return None if self.error else function(*args)
        except Exception as error:
            self.error = error
            connections.close_all()
            raise

"""One poller for each watched run, fanned out to any number of streams."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress

from api.service import Service
from fairsense.contracts.runs import ENDED, Event
from fairsense.contracts.steps import Snapshot
from fairsense.errors import NotFoundError, UnavailableError

FASTEST_POLL, SLOWEST_POLL = 0.1, 1.0
POLLS_PER_SECOND = 50
"""The limit is for all runs together. A run's end is awaited, so this never delays it."""
QUIET_QUERIES_PER_SECOND = 5
"""A query costs far more than a poll of the store. This is for all the runs that had no news."""
QUERIES_AT_ONCE = 8
"""A slow Temporal is asked less often. More queries would only make all of them time out."""


class _Watch:
    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.listeners = 0
        self.changed = asyncio.Event()
        self.task: asyncio.Task[None]

    @property
    def cursor(self) -> int:
        return self.events[-1].id if self.events else 0

    def add(self, events: list[Event]) -> None:
        if fresh := [event for event in events if event.id > self.cursor]:
            self.events += fresh
            self.notify()

    def notify(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Watcher:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._watches: dict[str, _Watch] = {}
        self._asking = asyncio.Semaphore(QUERIES_AT_ONCE)

    async def follow(self, run_id: str, after: int = 0) -> AsyncGenerator[Event]:
        """Every event after the cursor, in order, until the run ends or is deleted."""
        while True:
            try:
                status, stored = await asyncio.to_thread(self._read, run_id, 0)
            except NotFoundError:
                return
            except UnavailableError:
                await asyncio.sleep(SLOWEST_POLL)
                continue
            for event in stored:
                if event.id > after:
                    after = event.id
                    yield event
            if status in ENDED:
                return
            watch = self._join(run_id, stored)
            try:
                while True:
                    changed, ended = watch.changed, watch.task.done()
                    for event in [event for event in watch.events if event.id > after]:
                        after = event.id
                        yield event
                    if ended:
                        break
                    await changed.wait()
            finally:
                self._leave(run_id, watch)

    def _read(self, run_id: str, after: int) -> tuple[str, list[Event]]:
        # The run is read before its events, so that an ended run's events are all there.
        store = self._service.store
        return store.runs.get(run_id).status, store.journal.events(run_id, after)

    def _join(self, run_id: str, stored: list[Event]) -> _Watch:
        watch = self._watches.get(run_id)
        if watch is None or watch.task.done():
            watch = self._watches[run_id] = _Watch(stored)
            watch.task = asyncio.create_task(self._poll(run_id, watch))
            watch.task.add_done_callback(lambda _: watch.notify())
        watch.listeners += 1
        return watch

    def _leave(self, run_id: str, watch: _Watch) -> None:
        watch.listeners -= 1
        if not watch.listeners:
            watch.task.cancel()
            if self._watches.get(run_id) is watch:
                del self._watches[run_id]

    async def _poll(self, run_id: str, watch: _Watch) -> None:
        closed = asyncio.create_task(self._service.closed(run_id))
        pause, next_query = FASTEST_POLL, 0.0
        try:
            while True:
                await asyncio.wait(
                    [closed], timeout=max(pause, len(self._watches) / POLLS_PER_SECOND)
                )
                cursor, had_closed = watch.cursor, closed.done()
                with suppress(UnavailableError):
                    status, stored = await asyncio.to_thread(self._read, run_id, cursor)
                    watch.add(stored)
                    if status in ENDED:
                        return
                    if status == "running" and not had_closed and time.monotonic() >= next_query:
                        is_answered = await self._query(run_id, watch, closed)
                        if is_answered and watch.cursor == cursor > 0:
                            others = len(self._watches) - 1
                            next_query = time.monotonic() + others / QUIET_QUERIES_PER_SECOND
                pause = FASTEST_POLL if watch.cursor > cursor else min(pause * 1.5, SLOWEST_POLL)
                if had_closed:
                    await asyncio.sleep(pause)
                    closed = asyncio.create_task(self._service.closed(run_id))
        except NotFoundError:
            return
        finally:
            closed.cancel()

    async def _query(self, run_id: str, watch: _Watch, closed: asyncio.Task[None]) -> bool:
        """Add the workflow's new events, and say whether it answered."""

        async def ask() -> Snapshot | None:
            async with self._asking:
                return await self._service.snapshot(run_id, watch.cursor)

        query = asyncio.create_task(ask())
        try:
            await asyncio.wait([query, closed], return_when=asyncio.FIRST_COMPLETED)
        finally:
            query.cancel()
        snapshot = query.result() if query.done() and not query.cancelled() else None
        # After a gap, the missing events are in the store, and the next poll takes them first.
        if snapshot and snapshot.events and snapshot.events[0].id == watch.cursor + 1:
            watch.add(snapshot.events)
        return snapshot is not None

"""Mends what a crash left half done, and erases runs that are past their retention."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from api import schedules
from api.erasing import Eraser
from api.service import Service
from fairsense.errors import NotFoundError, UnavailableError
from fairsense.settings import get_settings
from fairsense.system.disk import keep_reserve

log = logging.getLogger(__name__)

EVERY_SECONDS = 10


class Mender:
    def __init__(self, service: Service) -> None:
        self._service, self._store = service, service.store
        self._settled_seconds = 0
        """A run that changed this recently is left to the request that changed it."""
        self._has_sent_schedules = False

    async def mend_live(self) -> None:
        before, self._settled_seconds = time.time() - self._settled_seconds, EVERY_SECONDS
        for run in await asyncio.to_thread(self._store.runs.live, before):
            with suppress(NotFoundError):
                await self._service.reconcile(run)

    async def mend_schedules(self) -> None:
        await schedules.mend(self._service, everything=not self._has_sent_schedules)
        self._has_sent_schedules = True

    async def tidy_files(self) -> None:
        await asyncio.to_thread(self._store.uploads.erase_abandoned)
        if self._store.database.is_sqlite:
            await asyncio.to_thread(keep_reserve, get_settings().home)


async def _repeat(*chores: Callable[[], Awaitable[None]], rest: float = 0) -> None:
    """Do the chores again and again. After each round, rest for that many times as long."""
    while True:
        began = time.monotonic()
        # Every chore is tried, since one that fails may need the room that another makes.
        for chore in chores:
            try:
                await chore()
            except UnavailableError as error:
                log.warning("The sweep will try again: %s", error)
            except Exception:  # a fault in housekeeping must not take the API down
                log.exception("The sweep failed")
        await asyncio.sleep(max(EVERY_SECONDS, rest * (time.monotonic() - began)))


async def keep_sweeping(service: Service) -> None:
    """With many runs in flight, mending slows down to leave them room. Erasing has to keep up."""
    mender, eraser = Mender(service), Eraser(service)
    await asyncio.gather(
        _repeat(mender.mend_live, mender.mend_schedules, mender.tidy_files, rest=10),
        _repeat(eraser.erase_deleted, eraser.erase_old, eraser.erase_traces),
    )

"""Mends what a crash left half done, and erases runs that are past their retention."""

import asyncio
import logging
import time
from contextlib import suppress

from api.service import Service
from fairsense.errors import NotFoundError, UnavailableError
from fairsense.settings import get_settings

log = logging.getLogger(__name__)

EVERY_SECONDS = 10
# How long an activity that was in flight when its run was deleted may go on writing.
STRAGGLER_SECONDS = 600


async def sweep(service: Service, settled_seconds: float = EVERY_SECONDS) -> None:
    runs, now = service.store.runs, time.time()
    for run in await asyncio.to_thread(runs.live, now - settled_seconds):
        with suppress(NotFoundError):
            await service.reconcile(run)
    if days := get_settings().retention_days:
        for run in await asyncio.to_thread(runs.ended, now - days * 86_400):
            await asyncio.to_thread(runs.retire, run.run_id)
            await service.erase(run.run_id)
    for run in await asyncio.to_thread(runs.deleted, now - settled_seconds):
        last_time = run.updated_at < now - STRAGGLER_SECONDS
        if last_time or run.updated_at > now - 3 * EVERY_SECONDS:
            await service.erase(run.run_id)
        if last_time:
            await asyncio.to_thread(runs.remove, run.run_id)


async def keep_sweeping(service: Service) -> None:
    settled_seconds = 0
    while True:
        began = time.monotonic()
        try:
            await sweep(service, settled_seconds)
        except UnavailableError as error:
            log.warning("The sweep will try again: %s", error)
        except Exception:  # a fault in housekeeping must not take the API down
            log.exception("The sweep failed")
        settled_seconds = EVERY_SECONDS
        # With many runs in flight, sweep less often rather than crowd out their work.
        await asyncio.sleep(max(EVERY_SECONDS, 10 * (time.monotonic() - began)))

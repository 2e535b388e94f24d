"""What the API does only as part of a local service: know its own clients, and exit when idle."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from fairsense.errors import UnavailableError
from fairsense.service.state import INSTANCE_HEADER, RETIRE_PATH
from fairsense.settings import get_settings
from fairsense.store.access import get_store


class Local:
    def __init__(self, instance: str, automatic: bool) -> None:
        self.instance, self.automatic = instance, automatic
        self.stop = asyncio.Event()
        self.requests = 0
        self.started = self.last_used = time.monotonic()

    async def is_idle(self) -> bool:
        used = self.last_used
        with suppress(UnavailableError):
            running = await asyncio.to_thread(get_store().runs.count_running)
            return not (running or self.requests or self.last_used > used)
        return False

    async def exit_when_idle(self, is_delivering: Callable[[], Awaitable[bool]]) -> None:
        idle_seconds = get_settings().idle_seconds
        self.last_used = time.monotonic()
        while self.automatic:
            await asyncio.sleep(min(1, idle_seconds / 4))
            if await is_delivering() or await _has_text_to_erase() or not await self.is_idle():
                self.last_used = time.monotonic()
            elif time.monotonic() - self.last_used > idle_seconds:
                self.stop.set()


async def _has_text_to_erase() -> bool:
    """What a killed upload left must not wait for the service's next start."""
    with suppress(UnavailableError):
        return await asyncio.to_thread(get_store().uploads.any_left)
    return True


class LocalClients:
    """Refuses a request meant for another instance, whose settings the client had checked."""

    def __init__(self, app: ASGIApp, local: Local) -> None:
        self._app, self._local = app, local

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        local = self._local
        if scope["type"] == "http":
            named = Headers(scope=scope).get(INSTANCE_HEADER)
            if named and (named != local.instance or local.stop.is_set()):
                refusal = Response(status_code=HTTPStatus.MISDIRECTED_REQUEST)
                return await refusal(scope, receive, send)
            if named and scope["path"] == RETIRE_PATH:
                if idle := local.automatic and await local.is_idle():
                    local.stop.set()
                return await Response(status_code=204 if idle else 409)(scope, receive, send)
        busy = scope["type"] != "lifespan" and scope["path"] != "/v1/health"
        local.requests += busy
        try:
            await self._app(scope, receive, send)
        finally:
            local.requests -= busy
            if busy:
                local.last_used = time.monotonic()
        return None

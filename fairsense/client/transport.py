"""HTTP for the clients: finds the service, retries what is safe, and raises typed errors."""

import asyncio
import os
import re
import time
import uuid
from collections.abc import AsyncGenerator
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

import httpx2

from fairsense.contracts.runs import COMPLETE, ENDED, ERROR, Event
from fairsense.errors import (
    FairSenseError,
    InputError,
    NotFoundError,
    SettingsError,
    UnavailableError,
    error_named,
)
from fairsense.system.proxies import direct_mounts

if TYPE_CHECKING:
    from fairsense.settings import Settings

_URL = re.compile(r"https?://(\[[0-9a-fA-F:.]+\]|[\w.-]+)(:\d{1,5})?(/[^\s?#]*)?")
FIRST_CONTACT_SECONDS = 2
RECONNECT_SECONDS = 0.2


def _header(value: str, what: str) -> str:
    """The HTTP library would refuse anything else with an error that quotes the value."""
    value = value.strip()
    if not (value.isascii() and value.isprintable()):
        raise InputError(f"{what} holds only printable ASCII characters.")
    return value


def _local_settings() -> "Settings":
    try:
        from fairsense.settings import Settings, read_settings
    except ImportError:
        raise SettingsError(
            "Name a service with `url` or FAIRSENSE_URL. To run one on this machine, "
            "install FairSense from its repository or its wheel, in place of this client."
        ) from None
    return read_settings(Settings)


class Transport:
    def __init__(self, url: str | None, api_key: str | None, patience: float) -> None:
        self._url = url or os.environ.get("FAIRSENSE_URL")
        key = api_key or os.environ.get("FAIRSENSE_API_KEY")
        if not self._url:
            settings = _local_settings()
            self._url = settings.url
            key = key or (settings.api_key.get_secret_value() if settings.api_key else None)
        if self._url and not _URL.fullmatch(self._url):
            raise SettingsError(
                "FAIRSENSE_URL must start with http:// or https://, then a host, and hold no "
                "user, password or query."
            )
        self._headers = {"Authorization": f"Bearer {_header(key, 'An API key')}"} if key else {}
        self._patience = patience
        self._local: Any = None
        self._checked = self._reached = False
        self._pools: dict[asyncio.AbstractEventLoop, httpx2.AsyncClient] = {}

    @property
    def _http(self) -> httpx2.AsyncClient:
        """Connections belong to a loop, and each `asyncio.run` or forked process has its own."""
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            self._pools = {each: pool for each, pool in self._pools.items() if not each.is_closed()}
            self._pools[loop] = httpx2.AsyncClient(
                timeout=httpx2.Timeout(300, connect=10),
                limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
                trust_env=bool(self._url),  # the local service is never reached through a proxy
                mounts=direct_mounts(),
            )
        return self._pools[loop]

    async def close(self) -> None:
        if pool := self._pools.pop(asyncio.get_running_loop(), None):
            await pool.aclose()

    async def _address(self, path: str, sending_text: bool) -> tuple[str, dict[str, str]]:
        if self._url:
            return self._url.rstrip("/") + path, self._headers
        from fairsense.service.local import attach
        from fairsense.service.state import INSTANCE_HEADER

        local = self._local
        if local is None or (sending_text and not self._checked):
            # Read afresh, since a service that is started now takes the environment as it is now.
            local = self._local = await asyncio.to_thread(attach, _local_settings(), sending_text)
            self._checked = sending_text
        return local.url + path, {**self._headers, INSTANCE_HEADER: local.instance}

    async def send(
        self,
        method: str,
        path: str,
        *,
        key: str | None = None,
        sending_text: bool = False,
        **request: Any,
    ) -> httpx2.Response:
        """Every POST carries an idempotency key, so any request can be sent again."""
        once = request.pop("headers", {})
        if method == "POST":
            once["Idempotency-Key"] = _header(key or uuid.uuid4().hex, "An idempotency key")
        began, is_repeat = time.monotonic(), False
        while True:
            url, headers = await self._address(path, sending_text)
            try:
                response = await self._http.request(method, url, headers=headers | once, **request)
                if is_repeat and method == "DELETE" and response.status_code == 404:
                    return response  # the first try did it, and its answer was lost
                return self._accept(response)
            except (httpx2.TransportError, UnavailableError) as error:
                is_repeat = True
                await self._pause(error, began)

    async def events(self, run_path: str, after: int) -> AsyncGenerator[Event]:
        """A run's events. The stream picks up where it was after any break."""
        began, ended = None, False
        while True:
            url, headers = await self._address(f"{run_path}/events", sending_text=False)
            query, last = {"after": after, "results": False}, None
            try:
                async with self._http.sse(url, headers=headers, params=query, timeout=60) as source:
                    if not source.response.is_success:
                        await source.response.aread()
                    self._accept(source.response)
                    began = None
                    async for message in source:
                        if message.data:
                            event = Event.model_validate_json(message.data)
                            after, last = event.id, event.event
                            yield event
            except (httpx2.TransportError, UnavailableError) as error:
                began = began or time.monotonic()
                await self._pause(error, began)
                continue
            if last in (COMPLETE, ERROR) or (ended and not last):
                return
            # A proxy may end a stream tidily before the run ends.
            try:
                run = await self.send("GET", run_path, params={"result": False})
            except NotFoundError:
                return  # it was deleted before its last event could be sent
            if not (ended := run.json()["status"] in ENDED):
                await asyncio.sleep(RECONNECT_SECONDS)

    def _accept(self, response: httpx2.Response) -> httpx2.Response:
        self._reached = True
        status = response.status_code
        if response.is_success:
            return response
        if status == HTTPStatus.MISDIRECTED_REQUEST:
            raise httpx2.ConnectError("the service was replaced")
        kind: type[FairSenseError] = (
            UnavailableError if status in (429, 502, 503, 504) else FairSenseError
        )
        message = f"The service answered HTTP {status}. Check FAIRSENSE_URL."
        with suppress(ValueError, KeyError, TypeError):
            body = response.json()
            kind, message = error_named(body["error_type"], kind), body["detail"]
        wait = response.headers.get("Retry-After", "")
        if issubclass(kind, UnavailableError):
            raise kind(message, float(wait) if wait.isdigit() else None)
        raise kind(message)

    async def _pause(self, error: Exception, began: float) -> None:
        waited = time.monotonic() - began
        pause = min(0.05 + waited / 4, 2)
        if isinstance(error, UnavailableError):
            pause = error.retry_after or pause
            if waited + pause > self._patience:
                raise error
        else:
            self._local = None
            # A service that has never answered is more likely misnamed than restarting.
            patience = self._patience if self._reached or not self._url else FIRST_CONTACT_SECONDS
            if waited > min(patience, self._patience):
                raise UnavailableError(
                    f"The service at {self._url or 'this machine'} cannot be reached. "
                    "Check that it runs, and FAIRSENSE_URL."
                ) from error
        await asyncio.sleep(pause)

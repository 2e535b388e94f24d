"""HTTP for the clients: finds the service, retries what is safe, and raises typed errors."""

import asyncio
import os
import time
import uuid
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

import httpx2

from fairsense.contracts.runs import Event
from fairsense.errors import FairSenseError, SettingsError, UnavailableError, error_named

_WRONG_INSTANCE = 421
FIRST_CONTACT_SECONDS = 2


class Transport:
    def __init__(self, url: str | None, api_key: str | None, patience: float) -> None:
        self._url = url or os.environ.get("FAIRSENSE_URL")
        self._key = api_key or os.environ.get("FAIRSENSE_API_KEY")
        self._patience = patience
        self._settings: Any = None
        if not self._url:
            self._use_settings()
        if self._url and not self._url.startswith(("http://", "https://")):
            raise SettingsError("FAIRSENSE_URL must start with http:// or https://.")
        self._local: Any = None
        self._checked = self._reached = False
        self._http = httpx2.AsyncClient(
            timeout=httpx2.Timeout(300, connect=10),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
            trust_env=bool(self._url),  # the local service is never reached through a proxy
        )

    def _use_settings(self) -> None:
        try:
            from fairsense.settings import Settings, read_settings
        except ImportError:
            raise SettingsError(
                "Name a service with `url` or FAIRSENSE_URL. To run one on this machine, "
                "install fairsense-temporal."
            ) from None
        self._settings = settings = read_settings(Settings)
        self._url = settings.url
        self._key = self._key or (settings.api_key and settings.api_key.get_secret_value()) or None

    async def close(self) -> None:
        await self._http.aclose()

    async def _address(self, path: str, sending_text: bool) -> tuple[str, dict[str, str]]:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        if self._url:
            return self._url.rstrip("/") + path, headers
        from fairsense.service.local import attach
        from fairsense.service.state import INSTANCE_HEADER

        local = self._local
        if local is None or (sending_text and not self._checked):
            local = self._local = await asyncio.to_thread(attach, self._settings, sending_text)
            self._checked = sending_text
        return local.url + path, {**headers, INSTANCE_HEADER: local.instance}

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
            once["Idempotency-Key"] = key or uuid.uuid4().hex
        began = time.monotonic()
        while True:
            url, headers = await self._address(path, sending_text)
            try:
                response = await self._http.request(method, url, headers=headers | once, **request)
                return self._accept(response)
            except (httpx2.TransportError, UnavailableError) as error:
                await self._pause(error, began)

    async def events(self, run_id_path: str, after: int) -> AsyncGenerator[Event]:
        """A run's events. The stream picks up where it was after any break."""
        began = None
        while True:
            url, headers = await self._address(f"{run_id_path}/events", sending_text=False)
            query = {"after": after, "results": False}
            try:
                async with self._http.sse(url, headers=headers, params=query, timeout=60) as source:
                    if source.response.is_error:
                        await source.response.aread()
                    self._accept(source.response)
                    began = None
                    async for message in source:
                        if message.data:
                            event = Event.model_validate_json(message.data)
                            after = event.id
                            yield event
                return
            except (httpx2.TransportError, UnavailableError) as error:
                began = began or time.monotonic()
                await self._pause(error, began)

    def _accept(self, response: httpx2.Response) -> httpx2.Response:
        self._reached = True
        status = response.status_code
        if response.is_success:
            return response
        if status == _WRONG_INSTANCE:
            raise httpx2.ConnectError("the service was replaced")
        kind: type[FairSenseError] = (
            UnavailableError if status in (502, 503, 504) else FairSenseError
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

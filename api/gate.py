"""Checks each caller before the body of the request is read."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import check_caller, tenant_of
from api.audience import HEADER, is_page
from api.errors import BodyRefused, refuse
from api.limits import JsonSize, RateLimit, is_multipart, most_bytes, too_large
from fairsense.errors import FairSenseError, InputError, UnavailableError
from fairsense.settings import get_settings
from fairsense.system.sharing import Caller, current_caller

OPEN_PATHS = ("/v1/health", "/v1/shutdown")
START_SECONDS = 3


class Front:
    """Answers 503 until the application exists, which needs Temporal and the database."""

    def __init__(self) -> None:
        self._app: asyncio.Future[ASGIApp] = asyncio.get_running_loop().create_future()

    def open(self, app: ASGIApp) -> None:
        self._app.set_result(app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        send = _never_stored(send)
        # Starlette would refuse this too, but in plain text rather than with our JSON error.
        headers = Headers(scope=scope)
        is_file = scope["path"] == "/v1/runs" and is_multipart(headers)
        if int(headers.get("content-length", 0)) > most_bytes(for_table=is_file):
            return await refuse(too_large(), scope, receive, send)
        if not self._app.done():  # a normal start ends within this wait
            await asyncio.wait([self._app], timeout=START_SECONDS)
        if self._app.done():
            return await self._app.result()(scope, receive, send)
        waiting = "The service is waiting for Temporal or the database. Its log says which."
        return await refuse(UnavailableError(waiting, retry_after=2), scope, receive, send)


def _never_stored(send: Send) -> Send:
    """A browser would show a stored reply to whoever signs in next and presses Back."""

    async def marking(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Cache-Control"] = "no-store"
        await send(message)

    return marking


def _counting_values(receive: Receive) -> Receive:
    size = JsonSize()

    async def counting() -> Message:
        message = await receive()
        try:
            size.add(message.get("body", b""))
        except InputError as error:
            raise BodyRefused(error) from None
        return message

    return counting


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        per_minute = get_settings().tenant_requests_per_minute
        self._rate = RateLimit(per_minute) if per_minute else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            connection, path = HTTPConnection(scope), scope["path"]
            is_page.set(HEADER in connection.headers)
            try:
                check_caller(connection)
                if path.startswith("/v1/") and path not in OPEN_PATHS:
                    tenant = connection.state.tenant = tenant_of(connection)
                    current_caller.set(Caller(lambda: tenant))
                    if self._rate:
                        self._rate.spend(tenant)
            except FairSenseError as error:
                await refuse(error, scope, receive, send)
                return
            if not is_multipart(connection.headers):
                receive = _counting_values(receive)
        await self._app(scope, receive, send)

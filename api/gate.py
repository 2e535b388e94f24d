"""Checks each caller before the body of the request is read."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from api.access import check_caller, tenant_of
from api.errors import refuse
from fairsense.errors import FairSenseError

OPEN_PATHS = ("/v1/health", "/v1/shutdown")


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            connection, path = HTTPConnection(scope), scope["path"]
            try:
                check_caller(connection)
                if path.startswith("/v1/") and path not in OPEN_PATHS:
                    connection.state.tenant = tenant_of(connection)
            except FairSenseError as error:
                await refuse(error, scope, receive, send)
                return
        await self._app(scope, receive, send)

"""Every error leaves as JSON whose `detail` names the cause and the remedy."""

import logging
import math
import traceback

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from api.audience import worded
from api.limits import too_large
from fairsense import plugins
from fairsense.contracts.base import describe_problems
from fairsense.errors import (
    AuthError,
    FairSenseError,
    InputError,
    NotFoundError,
    UnavailableError,
)

log = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 5


class BodyRefused(HTTPException):
    """While FastAPI reads a body, it turns any other exception into a bare 400."""

    def __init__(self, error: FairSenseError) -> None:
        super().__init__(error.http_status)
        self.error = error


def problem(error: FairSenseError, status: int | None = None) -> JSONResponse:
    headers = {}
    if isinstance(error, UnavailableError):
        headers["Retry-After"] = str(math.ceil(error.retry_after or RETRY_AFTER_SECONDS))
    if isinstance(error, AuthError):
        headers["WWW-Authenticate"] = "Bearer"
    detail = worded(str(error)).encode(errors="replace").decode()
    body = {"detail": detail, "error_type": type(error).__name__}
    return JSONResponse(body, status or error.http_status, headers)


async def refuse(error: FairSenseError, scope: Scope, receive: Receive, send: Send) -> None:
    """A WebSocket's handshake gets the same status, headers and body as any request."""
    await problem(error)(scope, receive, send)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(FairSenseError)
    async def known(_: HTTPConnection, error: FairSenseError) -> JSONResponse:
        return problem(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: HTTPConnection, error: RequestValidationError) -> JSONResponse:
        return problem(InputError(describe_problems(error.errors())))

    @app.exception_handler(BodyRefused)
    async def body_refused(_: HTTPConnection, refusal: BodyRefused) -> JSONResponse:
        return problem(refusal.error)

    @app.exception_handler(HTTPException)
    async def refused(_: HTTPConnection, error: HTTPException) -> JSONResponse:
        known: FairSenseError = (NotFoundError if error.status_code == 404 else InputError)(
            error.detail
        )
        if error.status_code == 413:
            known = too_large()
        response = problem(known, error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def unexpected(_: HTTPConnection, error: Exception) -> JSONResponse:
        name = type(error).__name__
        log.error(
            "A request raised %s\n%s", name, "".join(traceback.format_tb(error.__traceback__))
        )
        what = plugins.blame(error) or f"The service failed unexpectedly ({name})."
        return problem(FairSenseError(f"{what} See its log."), 500)

"""Starting a run of any kind."""

import asyncio

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile

from api.dependencies import IdempotencyKey, Tenant, TheService
from api.limits import is_multipart, most_bytes, too_large
from api.routes.analyze import started
from fairsense.contracts.options import Options
from fairsense.contracts.runs import RunRequest, Started
from fairsense.contracts.verify import VerifyRequest
from fairsense.errors import InputError
from fairsense.runs.routing import route_file, route_text, takes
from fairsense.runs.submissions import Submission, from_request

router = APIRouter(tags=["analyses"])

_FILE_FIELDS = {
    "kind": {"type": "string"},
    "file": {"type": "string", "contentMediaType": "application/octet-stream"},
    "options": {"type": "string", "description": "The options, as JSON."},
}
_BODIES = {
    "application/json": {"schema": {"$ref": "#/components/schemas/RunRequest"}},
    "multipart/form-data": {
        "schema": {"type": "object", "properties": _FILE_FIELDS, "required": ["kind", "file"]},
        "example": {"kind": "bias_text", "file": "We need a salesman.", "options": "{}"},
    },
}


async def _from_form(request: Request, tenant: str, key: str | None) -> Submission:
    async with request.form() as form:
        kind, file, options = form.get("kind"), form.get("file"), form.get("options", "{}")
        if not (
            isinstance(kind, str) and isinstance(file, UploadFile) and isinstance(options, str)
        ):
            raise InputError("Send the fields `kind` and `file`, and any `options` as JSON.")
        if takes(kind) != "table" and (file.size or 0) > most_bytes():
            raise too_large()
        entry = await asyncio.to_thread(route_file, await file.read(), file.filename, kind)
    return Submission(tenant, [entry], Options.checked(options), idempotency_key=key)


def _from_json(body: bytes, tenant: str, key: str | None) -> Submission:
    if len(body) > most_bytes():
        raise too_large()
    asked = RunRequest.checked(body)
    if isinstance(asked.input, dict):
        return from_request(tenant, asked.kind, asked.input, asked.options, key)
    entry = route_text(asked.input, asked.kind)
    return Submission(tenant, [entry], asked.options, idempotency_key=key)


@router.post("/v1/runs", openapi_extra={"requestBody": {"required": True, "content": _BODIES}})
async def start_run(
    request: Request, service: TheService, tenant: Tenant, key: IdempotencyKey = None
) -> Started:
    """Start a run of any kind, from JSON or from a file, and return its id at once."""
    if is_multipart(request.headers):
        submission = await _from_form(request, tenant, key)
    else:
        submission = await asyncio.to_thread(_from_json, await request.body(), tenant, key)
    return started(await service.start(submission))


@router.post("/v1/verify")
async def verify(
    request: VerifyRequest, service: TheService, tenant: Tenant, key: IdempotencyKey = None
) -> Started:
    """Check that an LLM endpoint is what it claims. The run's result has `verification`."""
    options = Options.checked(request.options.model_dump(exclude_unset=True))
    return started(await service.start(from_request(tenant, "verify", request, options, key)))

"""Starting one analysis, from JSON or from an upload."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, UploadFile

from api.dependencies import IdempotencyKey, Tenant, TheService
from api.service import Service
from fairsense.contracts.options import Options
from fairsense.contracts.runs import Item, Response, Started
from fairsense.errors import InputError, ToolError, error_named
from fairsense.loop.assembly import failed_response
from fairsense.runs.results import load_response
from fairsense.runs.routing import route_file, route_text
from fairsense.runs.submissions import Submission
from fairsense.store.runs import RunRecord

router = APIRouter(prefix="/v1/analyze", tags=["analyses"])

OptionsField = Annotated[str, Form(description="The options, as JSON.")]


async def _from_json(item: Item, tenant: Tenant, key: IdempotencyKey = None) -> Submission:
    entry = await asyncio.to_thread(
        route_text, item.content, item.input_type, tables_are_risks=True
    )
    return Submission(tenant, [entry], item.options, idempotency_key=key)


async def _from_upload(
    file: UploadFile,
    tenant: Tenant,
    input_type: Annotated[
        str | None, Query(description="`text`, `image`, `csv` or a kind.")
    ] = None,
    options: OptionsField = "{}",
    key: IdempotencyKey = None,
) -> Submission:
    entry = await asyncio.to_thread(route_file, await file.read(), file.filename, input_type)
    return Submission(tenant, [entry], Options.checked(options), idempotency_key=key)


FromJson = Annotated[Submission, Depends(_from_json)]
FromUpload = Annotated[Submission, Depends(_from_upload)]


def started(run: RunRecord) -> Started:
    return Started(run_id=run.run_id, message=f"Follow it at /v1/runs/{run.run_id}/events.")


async def _answer(submission: Submission, service: Service) -> Response:
    run = await service.settle(await service.start(submission))
    if run.error:
        if issubclass(error := error_named(run.error_type, ToolError), InputError):
            raise error(run.error)
        turn = await asyncio.to_thread(service.store.turns.get, run.run_id, run.turn)
        return failed_response(turn.brief, run.error, submission.entries[0].name, run.error_type)
    response = await asyncio.to_thread(load_response, run)
    assert response is not None
    return response


@router.post("")
async def analyze(submission: FromJson, service: TheService) -> Response:
    """Analyse and wait. A run that fails still answers 200, with `status: "failed"`."""
    return await _answer(submission, service)


@router.post("/start")
async def start_analysis(submission: FromJson, service: TheService) -> Started:
    """Start an analysis and return its id at once."""
    return started(await service.start(submission))


@router.post("/upload")
async def analyze_upload(submission: FromUpload, service: TheService) -> Response:
    """Analyse a file and wait."""
    return await _answer(submission, service)


@router.post("/upload/start")
async def start_upload(submission: FromUpload, service: TheService) -> Started:
    """Start the analysis of a file and return its id at once."""
    return started(await service.start(submission))

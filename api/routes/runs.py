"""Reading, steering and erasing runs."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import fastapi
from fastapi import APIRouter, Query

from api.dependencies import IdempotencyKey, Tenant, TheRun, TheService, as_json
from api.erasing import erase
from api.service import Service
from api.views import summary_of, view_of
from fairsense.contracts.provisional import Provisional
from fairsense.contracts.runs import (
    Recheck,
    Refinement,
    Response,
    Retry,
    Review,
    Run,
    RunList,
    RunStatus,
)
from fairsense.errors import ConflictError, UnavailableError
from fairsense.runs import steering
from fairsense.runs.provisional import provisional_of
from fairsense.runs.results import response_of_iteration
from fairsense.settings import get_settings
from fairsense.store.runs import RunRecord
from fairsense.system.disk import release_reserve

log = logging.getLogger(__name__)

router = APIRouter(prefix="/v1/runs", tags=["runs"])

Words = Annotated[str | None, Query(max_length=200, pattern="^[^\\x00]*$")]


@router.get("")
async def list_runs(
    service: TheService,
    tenant: Tenant,
    status: RunStatus | None = None,
    kind: Words = None,
    q: Words = None,
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> RunList:
    """Runs, newest first. `q` is words of the title in any order, or the start of a run's id."""
    found = await asyncio.to_thread(
        service.store.runs.page, tenant, offset, limit + 1, status, kind, q
    )
    return RunList(
        runs=await asyncio.to_thread(lambda: [summary_of(run, service) for run in found[:limit]]),
        next_offset=offset + limit if len(found) > limit else None,
    )


@router.get("/{run_id}", response_model=Run)
async def get_run(run: TheRun, service: TheService, result: bool = True) -> fastapi.Response:
    """A run, with its latest result unless `result=false`."""
    return as_json(await view_of(run, service, result))


@router.get("/{run_id}/provisional")
def get_provisional(
    run: TheRun, first_part: Annotated[int, Query(ge=0, le=2**31)] = 0
) -> Provisional:
    """What a running bias audit has found so far, in up to 32 parts from `first_part`."""
    return provisional_of(run, first_part)


@router.get("/{run_id}/iterations/{number}", response_model=Response)
def get_iteration(run: TheRun, number: int) -> fastapi.Response:
    """The result as it stood after one iteration."""
    return as_json(response_of_iteration(run, number))


async def _hand_over(run: RunRecord, service: Service) -> Run:
    # The turn is stored, so the sweep delivers it if Temporal is down just now.
    with suppress(UnavailableError):
        await service.dispatch(run)
    return Run(**dict(summary_of(run, service)), turn=run.turn, revision=run.revision)


@router.post("/{run_id}/refine")
async def refine_run(
    run: TheRun, request: Refinement, service: TheService, key: IdempotencyKey = None
) -> Run:
    """One more turn of the loop, on a live or a finished run."""
    return await _hand_over(await asyncio.to_thread(steering.refine, run, request, key), service)


@router.post("/{run_id}/recheck")
async def recheck_run(
    run: TheRun, request: Recheck, service: TheService, key: IdempotencyKey = None
) -> Run:
    """Check an edited text or file as the run's next iteration, keeping the choices made."""
    return await _hand_over(await asyncio.to_thread(steering.recheck, run, request, key), service)


@router.post("/{run_id}/review")
async def review_run(
    run: TheRun, request: Review, service: TheService, key: IdempotencyKey = None
) -> Run:
    """Accept the result of a run that waits for review, or send it back."""
    return await _hand_over(await asyncio.to_thread(steering.review, run, request, key), service)


@router.post("/{run_id}/retry")
async def retry_run(
    run: TheRun, service: TheService, request: Retry | None = None, key: IdempotencyKey = None
) -> Run:
    """Finish a failed or cancelled run, or a batch's failed rows, paying for nothing twice."""
    run = await asyncio.to_thread(steering.retry, run, request or Retry(), key)
    return await _hand_over(run, service)


@router.post("/{run_id}/cancel")
async def cancel_run(run: TheRun, service: TheService) -> Run:
    """Stop a live run. A batch keeps its finished rows."""
    return await view_of(await service.cancel(run), service, result=False)


@router.delete("/{run_id}", status_code=204)
async def delete_run(run: TheRun, service: TheService) -> None:
    """Erase the run's record, blobs, cached replies and workflow histories."""
    await asyncio.to_thread(release_reserve, get_settings().home)
    if run.status == "running":
        # If it cannot be cancelled, erasing its workflow stops it.
        with suppress(ConflictError, UnavailableError):
            await service.cancel(run)
    await asyncio.to_thread(service.store.retire, run.run_id)
    try:
        await erase(service, [replace(run, updated_at=time.time())])
    except UnavailableError as error:  # the run is out of reach now, and the sweep erases it again
        log.warning("A deleted run is not yet wholly erased: %s", error)

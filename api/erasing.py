"""Erases runs: those that were deleted, and those that are past their retention."""

import asyncio
import time
from collections.abc import Sequence

from temporalio.api.common.v1 import WorkflowExecution
from temporalio.api.workflowservice.v1 import (
    DeleteWorkflowExecutionRequest,
    DescribeNamespaceRequest,
)
from temporalio.client import Client

from api.service import RPC_TIMEOUT, Service, temporal
from fairsense.settings import get_settings
from fairsense.store.runs import RunRecord
from fairsense.system.disk import release_reserve

# How long an activity that was in flight when its run was deleted may go on writing.
STRAGGLER_SECONDS = 600
# Most of those end within this time, so every sweep until then erases the run again.
FRESH_SECONDS = 30
RUNS_AT_ONCE = 100
CALLS_AT_ONCE = 4


async def erase(service: Service, runs: Sequence[RunRecord]) -> None:
    """Delete every execution and child of these retired runs, then their blobs and records."""
    try:
        await _erase_histories(service.client, runs)
    finally:
        await asyncio.to_thread(service.store.erase_contents, [run.run_id for run in runs])


async def _erase_histories(client: Client, runs: Sequence[RunRecord]) -> None:
    temporal_api, now = client.workflow_service, time.time()
    with temporal():
        request = DescribeNamespaceRequest(namespace=client.namespace)
        about = await temporal_api.describe_namespace(request, retry=True, timeout=RPC_TIMEOUT)
    # Temporal drops a history by itself once the namespace's own retention has passed.
    kept_seconds = about.config.workflow_execution_retention_ttl.seconds
    ages = {run.run_id: now - run.updated_at for run in runs}
    held = [run_id for run_id, age in ages.items() if not 0 < kept_seconds < age]
    if not held:
        return
    # Temporal's list may still lack a workflow that has only just started.
    executions = [
        WorkflowExecution(workflow_id=run_id) for run_id in held if ages[run_id] < STRAGGLER_SECONDS
    ]
    # `RunId` finds the `fairsense.Audit` that asked for a run, if one did.
    query = " OR ".join(f"WorkflowId STARTS_WITH '{each}' OR RunId = '{each}'" for each in held)
    with temporal():
        async for found in client.list_workflows(query, rpc_timeout=RPC_TIMEOUT):
            executions.append(WorkflowExecution(workflow_id=found.id, run_id=found.run_id))

    async def delete(execution: WorkflowExecution) -> None:
        request = DeleteWorkflowExecutionRequest(
            namespace=client.namespace, workflow_execution=execution
        )
        with temporal(missing_ok=True):
            await temporal_api.delete_workflow_execution(request, retry=True, timeout=RPC_TIMEOUT)

    for first in range(0, len(executions), CALLS_AT_ONCE):
        await asyncio.gather(*map(delete, executions[first : first + CALLS_AT_ONCE]))


class Eraser:
    """The sweep's part in erasing. Each chore goes on until nothing is left for it."""

    def __init__(self, service: Service) -> None:
        self._service, self._runs = service, service.store.runs
        self._erased: set[str] = set()
        """The deleted runs that this process has erased. Whoever deleted one may have died."""
        self._has_erased = False

    async def erase_deleted(self) -> None:
        now = time.time()
        settled = now - STRAGGLER_SECONDS
        while runs := await asyncio.to_thread(self._runs.deleted_before, settled, RUNS_AT_ONCE):
            await self._erase(runs)
        recent = await asyncio.to_thread(self._runs.deleted_since, settled)
        self._erased &= {run.run_id for run in recent}
        due = [
            run
            for run in recent
            if now - run.updated_at < FRESH_SECONDS or run.run_id not in self._erased
        ]
        for first in range(0, len(due), RUNS_AT_ONCE):
            await self._erase(due[first : first + RUNS_AT_ONCE])

    async def erase_old(self) -> None:
        settings = get_settings()
        if not settings.retention_days:
            return
        await asyncio.to_thread(release_reserve, settings.home)
        before = time.time() - settings.retention_days * 86_400
        while runs := await asyncio.to_thread(self._runs.retire_ended, before, RUNS_AT_ONCE):
            await self._erase(runs)

    async def erase_traces(self) -> None:
        if self._has_erased:
            await asyncio.to_thread(self._service.store.database.rewrite)
            self._has_erased = False

    async def _erase(self, runs: Sequence[RunRecord]) -> None:
        """Erase the runs, and remove the rows of those that nothing can write to any more."""
        settled = time.time() - STRAGGLER_SECONDS
        self._has_erased = True
        await erase(self._service, runs)
        self._erased |= {run.run_id for run in runs if run.updated_at >= settled}
        if gone := [run.run_id for run in runs if run.updated_at < settled]:
            await asyncio.to_thread(self._runs.remove, gone)

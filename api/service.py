"""The API's side of Temporal: starting, waking, cancelling and erasing runs' workflows."""

import asyncio
import hashlib
import logging
import math
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any
from urllib.parse import quote

from temporalio.api.enums.v1 import IndexedValueType, PendingActivityState
from temporalio.api.operatorservice.v1 import (
    AddSearchAttributesRequest,
    ListSearchAttributesRequest,
)
from temporalio.api.workflow.v1 import PendingActivityInfo
from temporalio.client import (
    Client,
    WorkflowExecutionStatus,
    WorkflowFailureError,
    WorkflowQueryFailedError,
    WorkflowQueryRejectedError,
)
from temporalio.common import (
    Priority,
    QueryRejectCondition,
    SearchAttributePair,
    TypedSearchAttributes,
    WorkflowIDReusePolicy,
)
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError, RPCStatusCode

from activities.tool import WORKFLOWS
from api.deliveries import call_back
from fairsense.contracts.runs import BATCH
from fairsense.contracts.steps import Snapshot, Start
from fairsense.errors import UnavailableError
from fairsense.runs import steering
from fairsense.runs.submissions import Submission, accept
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord
from fairsense.store.turns import Ending
from fairsense.workspace import erase_work
from workflows.connection import queue_name
from workflows.run import KIND, OUTCOME, cancel_reason

log = logging.getLogger(__name__)

RPC_TIMEOUT = timedelta(seconds=8)
CANCEL_WAIT_SECONDS = 5
QUEUED_SECONDS = 10
WRITE_CHECK_SECONDS = 5
READS_PER_SECOND = 20
"""How often the store is asked about the runs that requests wait for, all of them together."""
# A terminated workflow took its last events with it, and a stream may have seen their numbers.
LOST_EVENTS = 10_000


@contextmanager
def temporal(missing_ok: bool = False) -> Iterator[None]:
    try:
        yield
    except RPCError as error:
        if not (missing_ok and error.status == RPCStatusCode.NOT_FOUND):
            raise UnavailableError(
                f"Temporal cannot be reached ({error.status.name}). Try again shortly."
            ) from error


class Service:
    def __init__(self, client: Client, public_url: str) -> None:
        self.client, self.store = client, get_store()
        self._public_url = public_url
        self._searchable = False
        self._settling = 0
        self._written_at = -math.inf
        self.on_call: set[str] = set()
        """Queues whose worker starts when they have work."""

    async def register_search_attributes(self) -> None:
        operator, namespace = self.client.operator_service, self.client.namespace
        try:
            request = ListSearchAttributesRequest(namespace=namespace)
            known = (await operator.list_search_attributes(request, retry=True)).custom_attributes
            keyword = IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD
            if missing := {key.name: keyword for key in (KIND, OUTCOME) if key.name not in known}:
                await operator.add_search_attributes(
                    AddSearchAttributesRequest(namespace=namespace, search_attributes=missing)
                )
        except RPCError:
            pass  # Temporal Cloud has no operator service; the attributes may exist all the same
        # New attributes take a moment to reach every part of the cluster.
        for _ in range(20):
            with suppress(RPCError):
                await self.client.count_workflows(f"{KIND.name}='' AND {OUTCOME.name}=''")
                self._searchable = True
                return
            await asyncio.sleep(0.1)
        log.warning("Add the keyword search attributes %s and %s.", KIND.name, OUTCOME.name)

    def temporal_url(self, run_id: str) -> str | None:
        ui = get_settings().temporal_ui_url
        return (
            ui and f"{ui.rstrip('/')}/namespaces/{quote(self.client.namespace)}/workflows/{run_id}"
        )

    async def get(self, run_id: str, tenant: str | None = None) -> RunRecord:
        return await asyncio.to_thread(self.store.runs.get, run_id, tenant)

    async def check_writable(self) -> None:
        """A full disk still answers reads. Anyone may ask for health, so success is remembered."""
        if time.monotonic() - self._written_at > WRITE_CHECK_SECONDS:
            await asyncio.to_thread(self.store.check_writable)
            self._written_at = time.monotonic()

    async def start(self, submission: Submission) -> RunRecord:
        run = await asyncio.to_thread(accept, submission)
        try:
            await self.dispatch(run)
        except UnavailableError:
            # Without a key the caller cannot find this run again, and will send another.
            if not submission.idempotency_key:
                await asyncio.to_thread(self.store.runs.retire, run.run_id)
            raise
        return run

    async def dispatch(self, run: RunRecord, again: bool = False) -> None:
        """Hand the run's latest turn to Temporal: start its workflow, or wake the open one."""
        if run.sent_turn >= run.turn and not again:
            return
        how: dict[str, Any] = {"start_signal": "wake", "start_signal_args": [run.turn]}
        if run.turn == 1 and not again:
            how = {
                "id_reuse_policy": WorkflowIDReusePolicy.REJECT_DUPLICATE,
                "request_eager_start": True,
            }
        if self._searchable:
            pairs = [SearchAttributePair(KIND, run.kind), SearchAttributePair(OUTCOME, "running")]
            how["search_attributes"] = TypedSearchAttributes(pairs)
        batch = run.kind == BATCH
        summary = f"Batch of {run.total_rows:,} rows" if batch else f"Analysis: {run.kind}"
        # Tenants take turns on every queue. Temporal's UI has no login, so it is not told the name.
        tenant_key = hashlib.sha256(run.tenant.encode()).hexdigest()[:16]
        with temporal(), suppress(WorkflowAlreadyStartedError):
            await self.client.start_workflow(
                "fairsense.Batch" if batch else "fairsense.Analysis",
                Start(run_id=run.run_id, searchable=self._searchable),
                id=run.run_id,
                task_queue=queue_name(WORKFLOWS),
                static_summary=summary,
                static_details=f"[Open in FairSense]({self._public_url}/runs/{run.run_id})",
                priority=Priority(priority_key=5 if batch else 2, fairness_key=tenant_key),
                rpc_timeout=RPC_TIMEOUT,
                **how,
            )
        await asyncio.to_thread(self.store.runs.change, run.run_id, sent_turn=run.turn)

    async def snapshot(self, run_id: str, after: int) -> Snapshot | None:
        """Ask the open workflow for its progress. None if it is closed or no worker answers."""
        with suppress(RPCError, WorkflowQueryRejectedError, WorkflowQueryFailedError):
            snapshot: Snapshot = await self.client.get_workflow_handle(run_id).query(
                "progress",
                after,
                result_type=Snapshot,
                reject_condition=QueryRejectCondition.NOT_OPEN,
                rpc_timeout=timedelta(seconds=2),
            )
            return snapshot
        return None

    async def pending_activities(self, run_id: str) -> AsyncIterator[PendingActivityInfo]:
        """The run's unfinished activities, then those of one of its children, and so on down."""
        workflow_id = run_id
        with suppress(RPCError):
            while True:
                handle = self.client.get_workflow_handle(workflow_id)
                about = (await handle.describe(rpc_timeout=timedelta(seconds=1))).raw_description
                for pending in about.pending_activities:
                    yield pending
                if not about.pending_children:
                    return
                workflow_id = about.pending_children[0].workflow_id

    async def holdup(self, run_id: str) -> str | None:
        """What an activity says that it is waiting for, or else last failed on."""
        queued = None
        async for pending in self.pending_activities(run_id):
            if pending.state == PendingActivityState.PENDING_ACTIVITY_STATE_STARTED:
                details = await self.client.data_converter.decode(
                    pending.heartbeat_details.payloads
                )
                if details and isinstance(details[0], str):
                    return details[0]
            elif time.time() - pending.scheduled_time.seconds > QUEUED_SECONDS:
                queued = "Waiting for a worker to have room."
            if why := pending.last_failure.message:
                if pending.last_failure.HasField("timeout_failure_info"):
                    why = "A worker stopped answering."
                return f"Trying again (attempt {pending.attempt}): {why}"
        return queued

    async def closed(self, run_id: str) -> None:
        """Return when the workflow has closed, or a second after Temporal fails to say."""
        try:
            await self.client.get_workflow_handle(run_id).result()
        except WorkflowFailureError:
            with suppress(UnavailableError):
                await self.reconcile(await self.get(run_id))
        except RPCError:
            await asyncio.sleep(1)

    async def settle(self, run: RunRecord) -> RunRecord:
        """Wait until the run has ended or is waiting for review."""
        closed = None
        self._settling += 1
        try:
            while run.status == "running":
                if closed and closed.done():
                    await asyncio.sleep(0.05)
                if closed is None or closed.done():
                    closed = asyncio.create_task(self.closed(run.run_id))
                # The store is asked too, because a workflow that waits for review stays open.
                await asyncio.wait([closed], timeout=max(1, self._settling / READS_PER_SECOND))
                with suppress(UnavailableError):
                    run = await self.get(run.run_id)
        finally:
            self._settling -= 1
            if closed:
                closed.cancel()
        return run

    async def reconcile(self, run: RunRecord) -> None:
        """Start a run that has no workflow, and fail one whose workflow was terminated."""
        await self.dispatch(run)
        if run.status != "running" or run.sent_turn < run.turn:
            return
        status, handle = None, self.client.get_workflow_handle(run.run_id)
        with temporal(missing_ok=True):
            status = (await handle.describe(rpc_timeout=RPC_TIMEOUT)).status
        if status == WorkflowExecutionStatus.RUNNING:
            if run.cancel_turn > run.done_turn:
                await self._interrupt(run)
        elif status in (None, WorkflowExecutionStatus.COMPLETED):
            if (await self.get(run.run_id)).done_turn < run.turn:
                await self.dispatch(run, again=True)
        elif status != WorkflowExecutionStatus.CONTINUED_AS_NEW:
            message = "The workflow was stopped outside FairSense. Retry the run to finish it."
            ending = Ending("failed", message, {}, "ToolError", skip_events=LOST_EVENTS)
            await asyncio.to_thread(self.store.turns.finish, run.run_id, run.turn, [], ending)
            await asyncio.to_thread(erase_work, run.run_id, run.done_turn + 1)
            await call_back(self.client, run)

    async def cancel(self, run: RunRecord) -> RunRecord:
        run = await asyncio.to_thread(steering.cancel, run)
        if run.sent_turn < run.turn:
            await self.dispatch(run)
        if run.status == "running":
            await self._interrupt(run)
        with suppress(TimeoutError):
            run = await asyncio.wait_for(self.settle(run), CANCEL_WAIT_SECONDS)
        return run

    async def _interrupt(self, run: RunRecord) -> None:
        with temporal(missing_ok=True):
            await self.client.get_workflow_handle(run.run_id).cancel(
                reason=cancel_reason(run.cancel_turn), rpc_timeout=RPC_TIMEOUT
            )

"""Says which queues have no worker, and whether that is what holds a run up."""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta
from functools import cache

from temporalio.service import RPCError

from activities.tool import WORKFLOWS
from api.service import Service
from fairsense.store.runs import RunRecord
from workflows.connection import queue_name
from workflows.registry import all_tools

# A younger run may only be waiting for a worker that is starting along with the service.
YOUNG_SECONDS = 5


@cache
def _queue_of_tool() -> dict[str, str]:
    return {tool.name: tool.queue or WORKFLOWS for tool in all_tools()}


async def count_workers(service: Service) -> dict[str, int]:
    signed = await asyncio.to_thread(service.store.roster.queues)
    return {q: signed.count(queue_name(q)) for q in sorted(set(_queue_of_tool().values()))}


def no_worker(queue: str) -> str:
    return f"The queue {queue} has no worker. Start one: `fairsense worker --queues {queue}`."


async def holding_up(run: RunRecord, service: Service) -> str | None:
    """The queue with no worker that this run is waiting on, if there is one."""
    if time.time() - run.created_at < YOUNG_SECONDS:
        return None
    empty = [queue for queue, count in (await count_workers(service)).items() if not count]
    if WORKFLOWS in empty:
        return WORKFLOWS
    workflow_id = run.run_id
    while empty:
        with suppress(RPCError):
            handle = service.client.get_workflow_handle(workflow_id)
            about = (await handle.describe(rpc_timeout=timedelta(seconds=1))).raw_description
            for pending in about.pending_activities:
                if (queue := _queue_of_tool().get(pending.activity_type.name)) in empty:
                    return queue
            if about.pending_children:
                workflow_id = about.pending_children[0].workflow_id
                continue
        break
    return None

"""Says which queues have no worker, and whether that is what holds a run up."""

import asyncio
import os
import signal
import time
from contextlib import suppress
from datetime import timedelta
from functools import cache

from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest
from temporalio.service import RPCError

from activities.tool import WORKFLOWS
from api.service import Service
from fairsense.errors import UnavailableError
from fairsense.store.runs import RunRecord
from workflows.connection import queue_name
from workflows.registry import all_tools

# A younger run may only be waiting for a worker that is starting along with the service.
YOUNG_SECONDS = 5
CALL_SECONDS, START_SECONDS = 0.25, 30


@cache
def _queue_of_tool() -> dict[str, str]:
    return {tool.name: tool.worker_queue for tool in all_tools()}


async def count_workers(service: Service) -> dict[str, int]:
    live = await asyncio.to_thread(service.store.workers.queues)
    queues = sorted(set(_queue_of_tool().values()))
    return {q: live.count(queue_name(q)) or int(q in service.on_call) for q in queues}


async def call_worker_when_needed(service: Service, served: list[str]) -> None:
    """Signal the local service's supervisor once a task waits on one of the other queues."""
    service.on_call = set(_queue_of_tool().values()) - set(served)
    while True:
        await asyncio.sleep(CALL_SECONDS)
        with suppress(RPCError, UnavailableError):
            if await asyncio.to_thread(service.store.runs.count_running) and any(
                [await _has_backlog(service, queue) for queue in service.on_call]
            ):
                break
    os.kill(os.getppid(), signal.SIGUSR1)
    await asyncio.sleep(START_SECONDS)
    service.on_call = set()


async def _has_backlog(service: Service, queue: str) -> bool:
    request = DescribeTaskQueueRequest(
        namespace=service.client.namespace,
        task_queue=TaskQueue(name=queue_name(queue)),
        task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY,
        report_stats=True,
    )
    about = await service.client.workflow_service.describe_task_queue(
        request, timeout=timedelta(seconds=2)
    )
    return about.stats.approximate_backlog_count > 0


def no_worker(queue: str) -> str:
    return f"The queue {queue} has no worker. Start one: `fairsense worker --queues {queue}`."


async def holding_up(run: RunRecord, service: Service) -> str | None:
    """The queue with no worker that this run is waiting on, if there is one."""
    if time.time() - run.created_at < YOUNG_SECONDS:
        return None
    empty = [queue for queue, count in (await count_workers(service)).items() if not count]
    if WORKFLOWS in empty:
        return WORKFLOWS
    if empty:
        async for pending in service.pending_activities(run.run_id):
            if (queue := _queue_of_tool().get(pending.activity_type.name)) in empty:
                return queue
    return None

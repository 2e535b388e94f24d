"""Builds and runs Temporal workers: `python worker.py [--queues workflows,llm,models]`."""

import argparse
import asyncio
import signal
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from temporalio.client import Client
from temporalio.worker import Worker

from activities.observing import Observer
from activities.slots import llm_tuner
from activities.tool import LLM, MODELS, WORKFLOWS
from fairsense.documents.text import decode
from fairsense.errors import SettingsError, UnavailableError
from fairsense.llm.provider import check_configured, get_provider
from fairsense.loop.checking import evaluators
from fairsense.runs import webhooks
from fairsense.service.process import run_process
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.retrying import until_available
from fairsense.store.workers import HEARTBEAT_SECONDS
from fairsense.system.devices import check_gpu
from fairsense.telemetry import sdk
from workflows.connection import connect, queue_name, sandbox
from workflows.loading import load_steps
from workflows.registry import all_tools, all_workflows


def known_queues() -> list[str]:
    return sorted({tool.worker_queue for tool in all_tools()})


def build_worker(client: Client, queue: str) -> Worker:
    settings = get_settings()
    slots = {LLM: None, MODELS: settings.model_slots}.get(queue, 100)
    return Worker(
        client,
        task_queue=queue_name(queue),
        workflows=all_workflows() if queue == WORKFLOWS else [],
        activities=[tool.activity for tool in all_tools() if tool.worker_queue == queue],
        workflow_runner=sandbox(),
        interceptors=[Observer()],
        max_concurrent_activities=slots,
        tuner=llm_tuner() if queue == LLM else None,
        max_heartbeat_throttle_interval=timedelta(seconds=2),
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=3),
        graceful_shutdown_timeout=timedelta(seconds=settings.drain_seconds),
    )


def prepare(queues: Sequence[str]) -> None:
    """Load what the queues need, so that a wrong setting or a broken plugin stops the start."""
    if unknown := set(queues) - set(known_queues()):
        raise SettingsError(
            f"There is no queue {min(unknown)!r}. Choose from: {', '.join(known_queues())}."
        )
    keyless = get_settings().llm_provider == "local"
    get_store()
    if WORKFLOWS in queues:
        evaluators()
        load_steps()
        # While a workflow runs, the sandbox replaces `sys.modules` with an object that is no dict.
        # chardet's first use looks there, and would fail in any thread of this process.
        decode(b"first use")
    if LLM in queues:
        webhooks.in_use()
    if LLM in queues and not keyless:
        check_configured()
        get_provider()
    if MODELS in queues:
        check_gpu()
    if MODELS in queues and keyless:
        from fairsense.bias.keyless import warm

        warm()


async def reach_servers() -> Client:
    """Wait until the database and Temporal both answer, however long they are down."""
    database = get_store().database
    if database.is_sqlite:
        database.migrate()  # waiting would not fix a local file
    else:
        await until_available(database.migrate)
    return await connect()


async def _send_heartbeats(queues: Sequence[str], stop: asyncio.Event) -> None:
    live, me, names = get_store().workers, uuid.uuid4().hex, list(map(queue_name, queues))
    while names and not stop.is_set():
        with suppress(UnavailableError):
            await asyncio.to_thread(live.heartbeat, me, names)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), HEARTBEAT_SECONDS)
    with suppress(UnavailableError):
        await asyncio.to_thread(live.leave, me)


@asynccontextmanager
async def running(client: Client, queues: Sequence[str]) -> AsyncIterator[None]:
    """Work on the queues until the block ends, then let what is in flight finish."""
    workers = [build_worker(client, queue) for queue in queues]
    draining = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        group.create_task(_send_heartbeats(queues, draining))
        for worker in workers:
            group.create_task(worker.run())
        try:
            yield
        finally:
            draining.set()
            await asyncio.gather(*(worker.shutdown() for worker in workers))


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queues", help="comma-separated; default: all")
    parser.add_argument("--except", dest="others", default="", help="queues to leave out")
    arguments = parser.parse_args()
    queues = arguments.queues.split(",") if arguments.queues else known_queues()
    queues = [queue.strip() for queue in queues if queue not in arguments.others.split(",")]
    metrics_address = get_settings().worker_metrics
    sdk.start("worker", scraped=bool(metrics_address))
    prepare(queues)
    client, stop = await reach_servers(), asyncio.Event()
    if metrics_address:  # only now, so that a probe of it means the worker is ready
        sdk.serve_metrics(metrics_address)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(client, queues):
        await stop.wait()


if __name__ == "__main__":
    run_process(main)

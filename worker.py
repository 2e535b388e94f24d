"""Builds and runs Temporal workers: `python worker.py [--queues workflows,llm,models]`."""

import argparse
import asyncio
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from temporalio.client import Client
from temporalio.worker import Worker

from activities.tool import LLM, MODELS, WORKFLOWS
from fairsense import plugins
from fairsense.errors import SettingsError
from fairsense.llm.provider import check_configured, get_provider
from fairsense.loop.checking import evaluators
from fairsense.process import run_process
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from workflows.connection import connect, queue_name, sandbox
from workflows.registry import BUILTIN_STEPS, all_tools, all_workflows, steps_for

MODEL_SLOTS = 12


def known_queues() -> list[str]:
    return sorted({tool.queue or WORKFLOWS for tool in all_tools()})


def build_worker(client: Client, queue: str) -> Worker:
    settings = get_settings()
    # LLM activities mostly wait, and the throttle, which puts single requests first, admits them.
    slots = {LLM: 4 * settings.llm_concurrency, MODELS: MODEL_SLOTS}.get(queue, 100)
    return Worker(
        client,
        task_queue=queue_name(queue),
        workflows=all_workflows() if queue == WORKFLOWS else [],
        activities=[tool.activity for tool in all_tools() if (tool.queue or WORKFLOWS) == queue],
        workflow_runner=sandbox(),
        max_concurrent_activities=slots,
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
    get_store().database.migrate()
    if WORKFLOWS in queues:
        evaluators()
        # Here, not in a workflow's sandbox, which would keep them to itself.
        for kind in plugins.names("steps", BUILTIN_STEPS):
            with suppress(ModuleNotFoundError):  # TEMPORARY
                steps_for(kind)
    if LLM in queues and not keyless:
        check_configured()
        get_provider()
    if MODELS in queues and keyless:
        from fairsense.bias.keyless import warm

        warm()


@asynccontextmanager
async def running(client: Client, queues: Sequence[str]) -> AsyncIterator[None]:
    """Work on the queues until the block ends, then let what is in flight finish."""
    workers = [build_worker(client, queue) for queue in queues]
    async with asyncio.TaskGroup() as group:
        for worker in workers:
            group.create_task(worker.run())
        try:
            yield
        finally:
            await asyncio.gather(*(worker.shutdown() for worker in workers))


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queues", help="comma-separated; default: all")
    parser.add_argument("--except", dest="others", default="", help="queues to leave out")
    arguments = parser.parse_args()
    queues = arguments.queues.split(",") if arguments.queues else known_queues()
    queues = [queue.strip() for queue in queues if queue not in arguments.others.split(",")]
    prepare(queues)
    client, stop = await connect(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(client, queues):
        await stop.wait()


if __name__ == "__main__":
    run_process(main)

"""Serves the HTTP API: `python -m api [--host H] [--port P]`."""

import argparse
import asyncio
import os
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

import worker
from api.access import check_listening
from api.app import create_app
from api.local import Local
from api.service import Service
from api.sweep import keep_sweeping
from fairsense.errors import SettingsError
from fairsense.process import run_process
from fairsense.service.state import DEFAULT_PORT, INSTANCE_VARIABLE, url_of
from fairsense.settings import get_settings
from workflows.connection import connect


class Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to `main`, which has workers to drain after the server stops."""
        yield


def _arguments() -> argparse.Namespace:
    settings = get_settings()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default=settings.api_host)
    parser.add_argument("--port", type=int, default=settings.api_port or DEFAULT_PORT)
    parser.add_argument("--queues", default="", help="also work on these, in this process")
    parser.add_argument("--exit-when-idle", action="store_true")
    return parser.parse_args()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Use --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def main() -> None:
    arguments = _arguments()
    check_listening(arguments.host)
    queues = [queue for queue in arguments.queues.split(",") if queue]
    worker.prepare(queues)
    client = await connect()
    service = Service(client, get_settings().public_url or url_of(arguments.host, arguments.port))
    await service.register_search_attributes()

    instance = os.environ.get(INSTANCE_VARIABLE)
    local = Local(instance, arguments.exit_when_idle) if instance else None
    stop = local.stop if local else asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    config = uvicorn.Config(
        create_app(service, local),
        log_config=None,
        log_level="warning",
        access_log=False,
        backlog=4096,
        timeout_graceful_shutdown=2,
        timeout_keep_alive=75,
    )
    server, listener = Server(config), _listen(arguments.host, arguments.port)
    async with worker.running(client, queues), asyncio.TaskGroup() as group:
        group.create_task(server.serve([listener]))
        chores = [group.create_task(keep_sweeping(service))]
        if local:
            chores.append(group.create_task(local.exit_when_idle()))
        await stop.wait()
        server.should_exit = True
        for chore in chores:
            chore.cancel()


if __name__ == "__main__":
    run_process(main)

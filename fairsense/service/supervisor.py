"""Runs Temporal, the API and the workers as child processes, and restarts any that dies."""

import ctypes
import os
import random
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from fairsense.errors import FairSenseError, SettingsError, ToolError
from fairsense.service import temporal_cli
from fairsense.service.environment import (
    digests,
    python_module,
    service_environment,
    working_folder,
)
from fairsense.service.state import (
    DEFAULT_PORT,
    ERROR_PREFIX,
    INSTANCE_VARIABLE,
    Process,
    State,
    analyser_of,
    read_state,
    url_of,
    write_state,
)
from fairsense.settings import Settings, get_settings
from fairsense.system.disk import release_reserve

# These share the API's process, so that Temporal can hand them work without a round trip.
QUEUES_IN_API = "workflows,llm"
QUICK_DEATH_SECONDS, MOST_QUICK_DEATHS = 10, 5
_PR_SET_PDEATHSIG = 1


@dataclass
class Child:
    name: str
    command: list[str]
    quiet: bool = False
    wanted: bool = True
    process: subprocess.Popen[bytes] | None = None
    started: float = 0
    quick_deaths: int = 0


class Supervisor:
    def __init__(self, settings: Settings, host: str, port: int | None, automatic: bool) -> None:
        self._settings, self._host, self._port, self._automatic = settings, host, port, automatic
        self._children: list[Child] = []
        self._environment = service_environment(settings)
        self._worker = Child("worker", python_module("worker", "--except", QUEUES_IN_API))
        self._stopping = False
        self.state: State

    def run(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Serve until the API ends or a signal comes. The lock dies with this process."""
        lock = FileLock(self._settings.home / "service.lock")
        try:
            lock.acquire(timeout=self._settings.drain_seconds + 10)
        except Timeout:
            raise SettingsError("Another service is using this FAIRSENSE_HOME.") from None
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._ask_to_stop)
        signal.signal(signal.SIGUSR1, self._want_worker)
        try:
            self._lay_out()
            self.tend()
            on_start()
            while not self._stopping and self.tend():
                time.sleep(0.1)
        finally:
            self._stop_children()
            lock.release()

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _want_worker(self, *_: object) -> None:
        self._worker.wanted = True

    def _lay_out(self) -> None:
        settings, earlier = self._settings, read_state(self._settings.home)
        # Where children do not die with their parent, a killed service leaves them behind.
        left = [found for each in (earlier.children if earlier else []) if (found := each.find())]
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(left, timeout=2)

        old = earlier.ports if earlier else {}
        usual = old.get("api", 0) if self._automatic else DEFAULT_PORT
        ports = {"api": self._port or _free_port(0 if self._port == 0 else usual)}
        instance = self._environment[INSTANCE_VARIABLE] = secrets.token_hex(8)
        if not temporal_cli.uses_outside_cluster():
            ports |= {name: _free_port(old.get(name, 0)) for name in ("temporal", "ui")}
            self._use_embedded_temporal(ports["temporal"], ports["ui"])
        api = ["--host", self._host, "--port", str(ports["api"]), "--queues", QUEUES_IN_API]
        if self._automatic:
            api.append("--exit-when-idle")
        # With an LLM, plain text needs no local model, so that worker's memory can wait.
        if "temporal" in ports and settings.llm_provider != "local":
            self._worker.wanted = False
            api.append("--call-worker")
        self._children += [Child("API", python_module("api", *api)), self._worker]
        self.state = State(
            instance=instance,
            url=url_of(self._host, ports["api"]),
            automatic=self._automatic,
            analyser=analyser_of(settings),
            settings=digests(settings, instance),
            supervisor=Process.of(os.getpid()),
            ports=ports,
        )

    def _use_embedded_temporal(self, port: int, ui_port: int) -> None:
        program = str(Path(temporal_cli.ensure(self._settings)).absolute())
        # The server puts this path into a URL as it is, so it must hold none of the home's name.
        command = temporal_cli.server_command(program, Path("../temporal.db"), port, ui_port)
        self._children.append(Child("Temporal server", command, quiet=True))
        self._environment = {
            k: v for k, v in self._environment.items() if not k.startswith("TEMPORAL_")
        }
        self._environment |= {
            "TEMPORAL_ADDRESS": f"127.0.0.1:{port}",
            "TEMPORAL_CONFIG_FILE": os.devnull,
            "FAIRSENSE_TEMPORAL_UI_URL": f"http://127.0.0.1:{ui_port}",
        }

    def _spawn(self, child: Child) -> None:
        release_reserve(self._settings.home)
        with (self._settings.home / "temporal.log").open("wb" if child.quiet else "ab") as log:
            child.process = subprocess.Popen(
                child.command,
                env=self._environment,
                cwd=working_folder(self._settings),
                umask=0o077 if child.quiet else -1,  # Temporal's database is private
                stdin=subprocess.DEVNULL,
                stdout=log if child.quiet else None,
                stderr=log if child.quiet else None,
                process_group=0,  # Ctrl-C reaches the supervisor, which stops them in order
                preexec_fn=_die_with_parent,
            )
        child.started = time.monotonic()
        alive = [
            each.process
            for each in self._children
            if each.process and each.process.returncode is None
        ]
        self.state.children = [Process.of(process.pid) for process in alive]
        write_state(self._settings.home, self.state)

    def tend(self) -> bool:
        """Start what is wanted or has died. Return False once the service has been asked to end."""
        for child in self._children:
            if child.wanted and child.process is None:
                self._spawn(child)
            code = child.process.poll() if child.process else None
            if code is None:
                continue
            if code == 0 and child.name == "API":
                return False
            if code == SettingsError.exit_code and not child.quiet:
                sys.exit(code)  # it has printed the reason
            quick = time.monotonic() - child.started < QUICK_DEATH_SECONDS and code > 0
            child.quick_deaths = child.quick_deaths + 1 if quick else 0
            if child.quick_deaths >= MOST_QUICK_DEATHS:
                raise ToolError(
                    f"The {child.name} keeps stopping. See the logs in {self._settings.home}."
                )
            with suppress(OSError):  # the log's disk may be full, or its reader gone
                print(f"The {child.name} stopped ({code}); starting it again.", file=sys.stderr)
            self._spawn(child)
        return not self._stopping

    def _stop_children(self) -> None:
        # Workers need Temporal while they drain, so it goes last.
        for quiet, seconds in ((False, self._settings.drain_seconds + 5), (True, 2)):
            processes = [c.process for c in self._children if c.process and c.quiet == quiet]
            for process in processes:
                process.terminate()
            for process in processes:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(seconds)
                process.kill()
                process.wait()


def _die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _free_port(wanted: int) -> int:
    """`wanted` if it is free. Any other lies below the ports that outgoing connections take."""
    for port in filter(None, (wanted, *random.sample(range(10_000, 20_000), 200))):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise SettingsError("No port can be opened on 127.0.0.1.")


if __name__ == "__main__":
    try:
        Supervisor(get_settings(), "127.0.0.1", None, automatic=True).run()
    except FairSenseError as failure:
        print(f"{ERROR_PREFIX}{failure}", file=sys.stderr)
        sys.exit(failure.exit_code)

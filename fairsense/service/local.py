"""Attaches a client to the local service, starting or replacing that service if need be."""

import http.client
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlsplit

from filelock import FileLock

from fairsense.errors import SettingsError, UnavailableError
from fairsense.service import temporal_cli
from fairsense.service.state import (
    INSTANCE_HEADER,
    RETIRE_PATH,
    State,
    analyser_of,
    read_state,
    settings_hash,
)
from fairsense.service.supervisor import Supervisor, python_module
from fairsense.settings import Settings

START_SECONDS = 120
LOG_BYTES = 10 * 2**20


def running_service(settings: Settings) -> State | None:
    state = read_state(settings.home)
    return state if state and state.supervisor.find() else None


def attach(settings: Settings, sending_text: bool) -> State:
    """Find or start the service. Text is never sent to one that uses another analyser."""
    with _start_lock(settings):
        state = running_service(settings)
        if state and not _becomes_healthy(state):
            state = None
        if state and sending_text:
            same_analyser = state.analyser == analyser_of(settings)
            if not (same_analyser and state.settings_hash == settings_hash(settings)):
                if _retire(state):
                    state = None
                elif not same_analyser:
                    raise _differs(state, settings)
        return state or _start(settings)


def serve(
    settings: Settings, host: str, port: int | None, on_ready: Callable[[State], None]
) -> None:
    """Run the service in the foreground, taking over from one that started automatically."""
    with _start_lock(settings) as lock:
        if state := running_service(settings):
            if not state.automatic:
                raise SettingsError(
                    f"`fairsense serve` is already running on this home, at {state.url}."
                )
            if state.analyser != analyser_of(settings) and not _retire(state):
                raise _differs(state, settings)
            if process := state.supervisor.find():
                process.terminate()  # its runs go on here, and its clients find this service
        supervisor = Supervisor(settings, host, port, automatic=False)

        def on_start() -> None:
            lock.release()
            while supervisor.tend():
                if _request(supervisor.state, "GET", "/v1/health") == 200:
                    return on_ready(supervisor.state)
                time.sleep(0.03)
            return None

        supervisor.run(on_start)


def _start_lock(settings: Settings) -> FileLock:
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise SettingsError(f"FAIRSENSE_HOME cannot be used: {error.strerror}.") from None
    return FileLock(settings.home / "start.lock")


def _differs(state: State, settings: Settings) -> SettingsError:
    why = "is busy" if state.automatic else "is a `fairsense serve`"
    return SettingsError(
        f"The local service {why} and uses {state.analyser}, but your settings name "
        f"{analyser_of(settings)}. Nothing was sent. Use the same settings or another "
        f"FAIRSENSE_HOME, or set FAIRSENSE_URL={state.url} to use it as it is."
    )


def _request(state: State, method: str, path: str) -> int | None:
    connection = http.client.HTTPConnection(urlsplit(state.url).netloc, timeout=10)
    with closing(connection), suppress(OSError, http.client.HTTPException):
        connection.request(method, path, headers={INSTANCE_HEADER: state.instance})
        return connection.getresponse().status
    return None


def _becomes_healthy(state: State) -> bool:
    """Wait for a service that is starting or mending itself. False if it ends instead."""
    deadline = time.monotonic() + START_SECONDS
    while state.supervisor.find():
        if _request(state, "GET", "/v1/health") == 200:
            return True
        if time.monotonic() > deadline:
            raise UnavailableError(
                f"The local service at {state.url} does not answer. Run `fairsense doctor`."
            )
        time.sleep(0.03)
    return False


def _retire(state: State) -> bool:
    return state.automatic and _request(state, "POST", RETIRE_PATH) == 204


def _start(settings: Settings) -> State:
    if not temporal_cli.uses_outside_cluster():
        temporal_cli.ensure(settings)  # here, where the user can see its progress
    path = settings.home / "service.log"
    with path.open("ab") as log:
        if log.tell() > LOG_BYTES:
            log.truncate(0)
        earlier = log.seek(0, os.SEEK_END)
        process = subprocess.Popen(
            python_module("fairsense.service.supervisor"),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    while process.poll() is None:
        state = read_state(settings.home)
        if state and state.supervisor.pid == process.pid and _becomes_healthy(state):
            process.returncode = 0  # it is detached: nobody will wait for it
            return state
        time.sleep(0.02)
    lines = path.read_bytes()[earlier:].decode(errors="replace").splitlines()
    reasons = [line.removeprefix("Error: ") for line in lines if line.startswith("Error: ")]
    raise SettingsError(reasons[0] if reasons else f"The local service did not start. See {path}.")

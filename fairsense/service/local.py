"""Attaches a client to the local service, starting or replacing that service if need be."""

import http.client
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from filelock import FileLock

from fairsense.errors import SettingsError, UnavailableError
from fairsense.service import temporal_cli
from fairsense.service.environment import (
    changes_results,
    digests,
    given_names,
    python_module,
    service_environment,
    working_folder,
)
from fairsense.service.state import (
    ERROR_PREFIX,
    INSTANCE_HEADER,
    RETIRE_PATH,
    State,
    analyser_of,
    read_state,
)
from fairsense.service.supervisor import Supervisor
from fairsense.settings import Settings, unusable_home
from fairsense.system.disk import has_room, release_reserve

START_SECONDS = 120
LOG_BYTES = 10 * 2**20
# Unlike /v1/health, this answers on a full disk, when runs must still be listed and deleted.
READY_PATH = "/healthz"


def running_service(settings: Settings) -> State | None:
    state = read_state(settings.home)
    return state if state and state.supervisor.find() else None


def attach(settings: Settings, sending_text: bool) -> State:
    """Find or start the service. Text is never sent to one whose settings differ."""
    with _start_lock(settings):
        state = running_service(settings)
        if state and not _becomes_healthy(state):
            state = None
        if state and sending_text:
            names = _differing(state, settings)
            other_analyser = state.analyser != analyser_of(settings)
            if (names or other_analyser) and _retire(state):
                state = None
            elif other_analyser:
                raise _other_analyser(state, settings)
            elif names := list(filter(changes_results, names)):
                raise _refusal(state, f"its settings differ from yours in {', '.join(names)}")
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
                raise _other_analyser(state, settings)
            if process := state.supervisor.find():
                process.terminate()  # its runs go on here, and its clients find this service
        supervisor = Supervisor(settings, host, port, automatic=False)

        def on_start() -> None:
            lock.release()
            while supervisor.tend():
                if _request(supervisor.state, "GET", READY_PATH) == 200:
                    return on_ready(supervisor.state)
                time.sleep(0.03)
            return None

        supervisor.run(on_start)


@contextmanager
def _start_lock(settings: Settings) -> Iterator[FileLock]:
    lock = FileLock(settings.home / "start.lock")
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not running_service(settings):
            release_reserve(settings.home)
        lock.acquire()
    except OSError as error:
        raise unusable_home(settings.home, error) from None
    try:
        yield lock
    finally:
        lock.release()


def _differing(state: State, settings: Settings) -> list[str]:
    ours = digests(settings, state.instance)
    names = ours.keys() | state.settings.keys()
    if not state.automatic:
        # Whoever ran `fairsense serve` chose its settings for the commands that name none.
        names &= given_names(settings) | ours.keys()
    return sorted(name for name in names if ours.get(name) != state.settings.get(name))


def _other_analyser(state: State, settings: Settings) -> SettingsError:
    return _refusal(state, f"uses {state.analyser}, but your settings name {analyser_of(settings)}")


def _refusal(state: State, difference: str) -> SettingsError:
    why = "is busy" if state.automatic else "is a `fairsense serve`"
    return SettingsError(
        f"The local service {why} and {difference}. Nothing was sent. Use the same settings or "
        f"another FAIRSENSE_HOME, or set FAIRSENSE_URL={state.url} to use it as it is."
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
        if _request(state, "GET", READY_PATH) == 200:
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
            env=service_environment(settings),
            cwd=working_folder(settings),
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
    if not has_room(settings.home):
        raise SettingsError(f"The disk that holds {settings.home} is full. Free some space.")
    lines = path.read_bytes()[earlier:].decode(errors="replace").splitlines()
    reasons = [line.removeprefix(ERROR_PREFIX) for line in lines if line.startswith(ERROR_PREFIX)]
    raise SettingsError(reasons[0] if reasons else f"The local service did not start. See {path}.")

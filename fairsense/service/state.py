"""The file in the home through which a local service and its clients find each other."""

import re
from contextlib import suppress
from pathlib import Path

import psutil
from pydantic import BaseModel, Field, ValidationError

from fairsense.settings import Settings

DEFAULT_PORT = 8000
INSTANCE_HEADER = "FairSense-Instance"
INSTANCE_VARIABLE = "FAIRSENSE_INSTANCE"
RETIRE_PATH = "/v1/retire"
ERROR_PREFIX = "Error: "
"""Starts the line in the log from which a client learns why the service did not start."""


class Process(BaseModel):
    """A process, told apart from a later one with the same id by when it started."""

    pid: int
    started: float

    @classmethod
    def of(cls, pid: int) -> "Process":
        return cls(pid=pid, started=psutil.Process(pid).create_time())

    def find(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            same = abs(process.create_time() - self.started) < 2
            return process if same and process.status() != psutil.STATUS_ZOMBIE else None
        return None


class State(BaseModel):
    instance: str
    url: str
    automatic: bool
    analyser: str
    """Where text goes: the provider, the model and the base URL."""
    settings: dict[str, str] = Field(default_factory=dict)
    """A digest of each setting that is not at its default, salted with `instance`."""
    supervisor: Process
    children: list[Process] = Field(default_factory=list)
    ports: dict[str, int] = Field(default_factory=dict)
    """Used again at the next start if they are free, so that links keep working."""


def read_state(home: Path) -> State | None:
    with suppress(OSError, ValidationError):
        return State.model_validate_json((home / "service.json").read_bytes())
    return None


def write_state(home: Path, state: State) -> None:
    draft = home / "service.json.new"
    draft.touch(mode=0o600)
    draft.write_text(state.model_dump_json())
    draft.replace(home / "service.json")


def analyser_of(settings: Settings) -> str:
    if settings.llm_provider == "local":
        return "the keyless detector"
    url = re.sub("//.*@", "//", settings.llm_base_url or "").rstrip("/")  # without any password
    where = f" at {url}" if url else ""
    return f"{settings.llm_model_name} from {settings.llm_provider}{where}"


def url_of(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

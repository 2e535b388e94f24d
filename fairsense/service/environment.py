"""The settings that a local service runs with, and how they differ from a command's."""

import hashlib
import os
import re
import sys
from pathlib import Path

from pydantic import SecretStr

from fairsense.settings import Settings, read_env_file

PREFIX = "FAIRSENSE_"
_PATH_NAMES = ("_DIR", "_FILE", "_PATH", "_HOME", "_MODEL", "_BUNDLE")
_INSTALL = "the Python environment"
# These say where and how the service runs. None of them changes a result, a limit or who pays.
_OPERATIONAL = re.compile(
    f"{PREFIX}(URL|API_.*|HOME|CACHE_DIR|INSTANCE|LOG_LEVEL|DEVICE|IDLE_SECONDS|DRAIN_SECONDS"
    "|MODEL_SLOTS|WORKER_METRICS|PUBLIC_URL|TEMPORAL_UI_URL|QUEUE_PREFIX|TENANT_.*)|TEMPORAL_.*"
    f"|{_INSTALL}"
)
_CLIENT_ONLY = (f"{PREFIX}URL", f"{PREFIX}API_KEY", f"{PREFIX}HOME")


def python_module(name: str, *arguments: str) -> list[str]:
    """`-P` keeps a user's own `api.py` or `worker.py` from being run in place of ours."""
    return [sys.executable, "-P", "-m", name, *arguments]


def child_environment() -> dict[str, str]:
    """A user's folder may also be in PYTHONPATH, where an IDE puts it, so ours comes first."""
    environment = dict(os.environ)
    if theirs := environment.get("PYTHONPATH"):
        folders = [Path(__file__).parents[2], *map(Path, theirs.split(os.pathsep))]
        environment["PYTHONPATH"] = os.pathsep.join(str(each.absolute()) for each in folders)
    return environment


def service_environment(settings: Settings) -> dict[str, str]:
    """This process's settings, made independent of the current folder and its `.env`."""
    environment = child_environment()
    for name, value in read_env_file().items():
        if name.upper().startswith(PREFIX) and not environment.get(name.upper()):
            environment[name.upper()] = value
    environment |= {f"{PREFIX}HOME": str(settings.home)}
    environment |= {f"{PREFIX}CACHE_DIR": str(settings.cache_dir)}
    return {name: _absolute(name, value) for name, value in environment.items()}


def working_folder(settings: Settings) -> Path:
    """The folder in which a service was started may be deleted, so it runs in this empty one."""
    folder = settings.home / "cwd"
    folder.mkdir(exist_ok=True)
    return folder


def _absolute(name: str, value: str) -> str:
    if name == f"{PREFIX}DATABASE_URL":
        return re.sub("^sqlite:///(?=[^/])", lambda found: f"{found[0]}{Path.cwd()}/", value)
    if name == f"{PREFIX}BLOB_URL" and value and "://" not in value:
        return str(Path(value).expanduser().absolute())
    # `Path.exists` raises for a value that is too long to be a path.
    if name.endswith(_PATH_NAMES) and os.path.exists(value):  # noqa: PTH110
        return str(Path(value).absolute())
    return value


def digests(settings: Settings, salt: str) -> dict[str, str]:
    """A digest of each setting that is not at its default, those of tools and plugins included."""
    environment = service_environment(settings)
    values = {
        name: value
        for name, value in environment.items()
        if value and name.startswith((PREFIX, "TEMPORAL_"))
    }
    for name, field in Settings.model_fields.items():
        variable, value = f"{PREFIX}{name.upper()}", getattr(settings, name)
        if value == field.get_default(call_default_factory=True):
            values.pop(variable, None)
        elif isinstance(value, SecretStr):
            values.setdefault(variable, value.get_secret_value())  # it may be the vendor's key
        elif isinstance(value, int | float):
            values[variable] = str(value)
    # An idle service of another install, such as a hook's light one, is replaced.
    values[_INSTALL] = sys.prefix
    # `State.analyser` covers these, however they are spelt.
    covered = (f"{PREFIX}LLM_PROVIDER", f"{PREFIX}LLM_MODEL_NAME", f"{PREFIX}LLM_BASE_URL")
    return {
        name: hashlib.sha256(ascii((salt, value)).encode()).hexdigest()[:16]
        for name, value in values.items()
        if name not in (*_CLIENT_ONLY, *covered)
    }


def changes_results(name: str) -> bool:
    return not _OPERATIONAL.fullmatch(name)


def given_names(settings: Settings) -> set[str]:
    """The variables that the user has set, even if to the default."""
    return {name for name, value in service_environment(settings).items() if value}

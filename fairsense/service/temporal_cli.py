"""The `temporal` program, which holds the real Temporal server and its UI."""

import os
import shutil
import sys
from pathlib import Path

from fairsense.errors import SettingsError
from fairsense.settings import Settings
from fairsense.system import conda

VERSION = "1.7"
_TUNING = {
    # A history is deleted only once these have ticked, which by default takes half a minute.
    "history.transferProcessorUpdateAckInterval": '"1s"',
    "history.visibilityProcessorUpdateAckInterval": '"1s"',
    # Together these cut a short workflow from 350 ms to under 40 ms on one machine.
    "history.transferProcessorMaxPollRPS": "2000",
    "system.enableActivityEagerExecution": "true",
    "matching.numTaskqueueReadPartitions": "1",
    "matching.numTaskqueueWritePartitions": "1",
    # The development server would read these from its database again for every request.
    "system.forceSearchAttributesCacheRefreshOnRead": "false",
    # Without this, one tenant's backlog goes before all that other tenants send later.
    "matching.enableFairness": "true",
}


def uses_outside_cluster() -> bool:
    return bool(os.environ.get("TEMPORAL_ADDRESS") or os.environ.get("TEMPORAL_PROFILE"))


def _prefix(settings: Settings) -> Path:
    return settings.cache_dir / f"temporal-cli-{VERSION}"


def find(settings: Settings) -> str | None:
    return shutil.which("temporal") or shutil.which("temporal", path=_prefix(settings) / "bin")


def ensure(settings: Settings) -> str:
    """Find the program on PATH, or install conda-forge's build into the cache, once."""
    if found := find(settings):
        return found
    print("Installing the Temporal server, once (600 MB unpacked)…", file=sys.stderr)
    try:
        conda.install([f"temporalio-cli {VERSION}.*"], _prefix(settings), needs="bin/temporal")
    except SettingsError as error:
        raise SettingsError(
            f"The Temporal server could not be fetched from conda-forge ({error}). "
            "Put the `temporal` CLI on PATH, or set TEMPORAL_ADDRESS."
        ) from error
    return str(_prefix(settings) / "bin" / "temporal")


def server_command(program: str, database: Path, port: int, ui_port: int) -> list[str]:
    command = [program, "server", "start-dev", "--ip", "127.0.0.1", "--log-level", "error"]
    command += ["--port", str(port), "--ui-port", str(ui_port), "--db-filename", str(database)]
    command += ["--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=NORMAL"]
    for name in ("FairSenseKind", "FairSenseOutcome"):
        command += ["--search-attribute", f"{name}=Keyword"]
    for name, value in _TUNING.items():
        command += ["--dynamic-config-value", f"{name}={value}"]
    return command

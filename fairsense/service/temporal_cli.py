"""The `temporal` program, which holds the real Temporal server and its UI."""

import asyncio
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from fairsense.errors import SettingsError
from fairsense.settings import Settings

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
    settings.cache_dir.mkdir(parents=True, exist_ok=True)
    with FileLock(settings.cache_dir / "temporal-cli.lock"):
        if not find(settings):
            print("Installing the Temporal server, once (600 MB unpacked)…", file=sys.stderr)
            with (
                tempfile.TemporaryDirectory(dir=settings.cache_dir) as scratch,
                ThreadPoolExecutor(1) as thread,
            ):
                thread.submit(asyncio.run, _install(Path(scratch))).result()
                shutil.rmtree(_prefix(settings), ignore_errors=True)
                (Path(scratch) / "prefix").rename(_prefix(settings))
    return str(_prefix(settings) / "bin" / "temporal")


async def _install(scratch: Path) -> None:
    import rattler

    try:
        records = await rattler.solve(
            ["conda-forge"],
            [f"temporalio-cli {VERSION}.*"],
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records,
            scratch / "prefix",
            cache_dir=scratch / "packages",
            show_progress=sys.stderr.isatty(),
        )
    except Exception as error:  # rattler's errors share no base class
        raise SettingsError(
            f"The Temporal server could not be fetched from conda-forge ({type(error).__name__}). "
            "Put the `temporal` CLI on PATH, or set TEMPORAL_ADDRESS."
        ) from error


def server_command(program: str, database: Path, port: int, ui_port: int) -> list[str]:
    command = [program, "server", "start-dev", "--ip", "127.0.0.1", "--log-level", "error"]
    command += ["--port", str(port), "--ui-port", str(ui_port), "--db-filename", str(database)]
    command += ["--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=NORMAL"]
    for name in ("FairSenseKind", "FairSenseOutcome"):
        command += ["--search-attribute", f"{name}=Keyword"]
    for name, value in _TUNING.items():
        command += ["--dynamic-config-value", f"{name}={value}"]
    return command

"""Installs programs and libraries from conda-forge into the cache, with no conda on the machine."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from fairsense.errors import SettingsError
from fairsense.system import extras


def install(
    packages: Sequence[str], prefix: Path, solve_seconds: float | None = None, needs: str = ""
) -> None:
    """The folder appears whole or not at all. Raises `SettingsError` with the cause's name.

    A folder that has lost the file that it `needs`, as to a cache cleaner, is replaced.
    """
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (
        FileLock(f"{prefix}.lock"),
        tempfile.TemporaryDirectory(dir=prefix.parent) as scratch,
        ThreadPoolExecutor(1) as thread,
    ):
        if not (prefix / needs).exists():
            _provide_rattler(Path(scratch, "libraries"))
            thread.submit(asyncio.run, _install(packages, Path(scratch), solve_seconds)).result()
            shutil.rmtree(prefix, ignore_errors=True)
            Path(scratch, "prefix").rename(prefix)


def _provide_rattler(folder: Path) -> None:
    """The light install does not keep this library, which takes 90 MB and is used once."""
    if "rattler" not in sys.modules and (wanted := extras.missing("conda")):
        command = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--no-input"]
        # pip's output may hold an index's address with its password, so it is not shown.
        done = subprocess.run([*command, "--target", folder, *wanted], capture_output=True)
        if done.returncode:
            raise SettingsError(f"pip could not install {' '.join(wanted)}")
        sys.path.append(str(folder))


async def _install(packages: Sequence[str], scratch: Path, solve_seconds: float | None) -> None:
    import rattler

    try:
        solving = rattler.solve(
            ["conda-forge"],
            packages,
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            await asyncio.wait_for(solving, solve_seconds),
            scratch / "prefix",
            cache_dir=scratch / "packages",
            show_progress=sys.stderr.isatty(),
        )
    except Exception as error:  # rattler's errors share no base class
        raise SettingsError(type(error).__name__) from error

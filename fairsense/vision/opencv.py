"""Gets OpenCV imported on a server or in a container that has no libGL.

PaddleOCR requires the desktop build of OpenCV, which links to libGL and GLib without using them.
"""

import asyncio
import ctypes
import importlib
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock

from fairsense.settings import get_settings
from fairsense.vision.engines import ModelError

PACKAGES = ("libgl", "libglib")
LIBRARIES = ("libGL.so.1", "libglib-2.0.so.0", "libgthread-2.0.so.0")
SOLVE_SECONDS = 20


def import_opencv() -> None:
    if not (_imports() or (sys.platform == "linux" and _borrow_libraries() and _imports())):
        raise ModelError(
            "PaddleOCR's OpenCV needs libGL and GLib. "
            "On Debian or Ubuntu, run `apt-get install libgl1 libglib2.0-0`."
        )


def _imports() -> bool:
    try:
        importlib.import_module("cv2")
    except ImportError:
        # OpenCV's loader leaves these behind, and then takes a second try for a recursive import.
        vars(sys).pop("OpenCV_LOADER", None)
        sys.path[:] = [each for each in sys.path if Path(each).parent.name != "cv2"]
        return False
    return True


@cache
def _borrow_libraries() -> bool:
    """Load conda-forge's builds, from the user's cache. A process tries once."""
    prefix = get_settings().cache_dir / "opencv-libraries"
    try:
        with FileLock(f"{prefix}.lock"):
            if not (done := prefix / "installed").exists():
                asyncio.run(_install(prefix))
                done.touch()
        for name in LIBRARIES:
            ctypes.CDLL(str(prefix / "lib" / name))
    except Exception:  # rattler's errors share no base class
        return False
    return True


async def _install(prefix: Path) -> None:
    import rattler

    wanted = rattler.solve(
        ["conda-forge"], PACKAGES, virtual_packages=rattler.VirtualPackage.detect()
    )
    records = await asyncio.wait_for(wanted, SOLVE_SECONDS)
    await rattler.install(records, target_prefix=prefix, show_progress=False)

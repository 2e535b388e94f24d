"""Keeps a little of a local disk free, since even deleting a run has to write to the database."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

HEADROOM_BYTES = 16 * 2**20
"""Blobs leave this much to the databases. With less, the disk counts as full."""
RESERVE_BYTES = 8 * 2**20
"""Held in a file, for when another program takes the headroom."""


def has_room(folder: Path, size: int = 0) -> bool:
    try:
        usage = shutil.disk_usage(folder)
    except FileNotFoundError:
        return has_room(folder.parent, size)
    # Some network file systems report no size at all.
    return usage.total == 0 or usage.free - size >= HEADROOM_BYTES


def keep_reserve(home: Path) -> None:
    path = home / "reserve"
    with suppress(OSError):
        is_whole = path.exists() and path.stat().st_size == RESERVE_BYTES
        if not is_whole and has_room(home, 2 * RESERVE_BYTES):
            # Zeros would take no room on a file system that compresses.
            path.write_bytes(os.urandom(RESERVE_BYTES))


def release_reserve(home: Path) -> None:
    """Give up the reserve if the disk is full."""
    if not has_room(home):
        (home / "reserve").unlink(missing_ok=True)

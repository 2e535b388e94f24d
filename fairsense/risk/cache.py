"""Files that are made once and shared by every process on the machine."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from fairsense.errors import SettingsError


def cached(path: Path, make: Callable[[], bytes], is_sound: Callable[[bytes], bool]) -> bytes:
    """The file's contents. If it is missing or unsound, one process makes it and the rest wait."""

    def read() -> bytes | None:
        return data if path.is_file() and is_sound(data := path.read_bytes()) else None

    try:
        if data := read():
            return data
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not (data := read()):
                draft = path.with_suffix(".draft")
                draft.write_bytes(data := make())
                draft.replace(path)
            return data
    except OSError as error:
        raise SettingsError(
            f"The risk cache cannot be used: {error.strerror}. Check FAIRSENSE_CACHE_DIR."
        ) from error

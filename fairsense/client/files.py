"""The ways in which a caller may give a file."""

import base64
import os
from pathlib import Path

from fairsense.errors import InputError

File = bytes | bytearray | Path | str | tuple[str, bytes]
"""A file's contents, its path, or its name and contents."""


def read_file(file: File) -> tuple[str, bytes]:
    if isinstance(file, tuple):
        return file
    if isinstance(file, bytes | bytearray):
        return "upload", bytes(file)
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"Give a file's path or its bytes, not a {type(file).__name__}.")
    try:
        return str(file).encode(errors="replace").decode(), Path(file).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from None


def as_data_url(data: bytes) -> str:
    """A table is sent as it is, because the service can read any format and encoding."""
    return f"data:;base64,{base64.b64encode(data).decode()}"

"""Blob stores. The scheme of `FAIRSENSE_BLOB_URL` chooses one."""

import errno
import os
import shutil
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from fairsense import plugins
from fairsense.errors import ToolError, UnavailableError
from fairsense.system.disk import has_room

BUILTIN = {"file": "fairsense.store.blobs:FolderBlobs", "s3": "fairsense.store.s3:S3Blobs"}
DISK_FULL = "The blob store's disk is full. Free some space and try again."


class Blobs(ABC):
    """Bytes under slash-separated keys. A store that is down raises `UnavailableError`."""

    @abstractmethod
    def __init__(self, url: str) -> None: ...

    @abstractmethod
    def put(self, key: str, data: bytes) -> None:
        """Write all of the data or none of it."""

    @abstractmethod
    def get(self, key: str) -> bytes | None: ...

    @abstractmethod
    def erase(self, folder: str) -> None:
        """Delete every blob whose key starts with `folder/`."""

    def require(self, key: str) -> bytes:
        data = self.get(key)
        if data is None:
            raise missing(key)
        return data


def missing(key: str) -> ToolError:
    return ToolError(
        f"The blob {key} is missing. Give every API and worker one FAIRSENSE_BLOB_URL."
    )


class FolderBlobs(Blobs):
    def __init__(self, url: str) -> None:
        self._root = Path(url2pathname(urlsplit(url).path))

    def put(self, key: str, data: bytes) -> None:
        path = self._root / key
        draft = None
        try:
            if not has_room(self._root, len(data)):
                raise UnavailableError(DISK_FULL)
            path.parent.mkdir(parents=True, exist_ok=True)
            descriptor, name = tempfile.mkstemp(dir=path.parent)
            draft = Path(name)
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            if draft:
                draft.unlink(missing_ok=True)
            raise _unavailable(error) from error

    def get(self, key: str) -> bytes | None:
        try:
            return (self._root / key).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _unavailable(error) from error

    def erase(self, folder: str) -> None:
        # Work that is still in flight may add and rename files during the first pass.
        shutil.rmtree(self._root / folder, ignore_errors=True)
        try:
            shutil.rmtree(self._root / folder)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise _unavailable(error) from error


def _unavailable(error: OSError) -> UnavailableError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return UnavailableError(DISK_FULL)
    return UnavailableError(f"The blob folder cannot be used: {error.strerror}.")


def open_blobs(url: str) -> Blobs:
    if not urlsplit(url).scheme:
        url = Path(url).expanduser().absolute().as_uri()
    blobs: Blobs = plugins.load("blobs", urlsplit(url).scheme, BUILTIN)(url)
    return blobs

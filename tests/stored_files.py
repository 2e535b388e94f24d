"""Reads what a live service has stored, while it may be dropping a turn's working files."""

import os
from contextlib import suppress
from pathlib import Path

from fairsense.store.packing import unpack


def contents(folder):
    """The bytes of each file, as stored."""
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                yield Path(parent, name).read_bytes()


def copies(folder, words):
    """How many files hold the words, compressed or not."""
    return sum(words.encode() in unpack(data) for data in contents(folder))


def size(folder):
    return sum(map(len, contents(folder)))

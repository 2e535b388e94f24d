"""Reads the drawings of a PDF's page. One that recurs in a run's files is read once."""

import hashlib
import threading
from collections.abc import Sequence
from weakref import WeakValueDictionary

from fairsense.contracts.options import Options
from fairsense.contracts.steps import Job
from fairsense.documents.model import Builder, Document
from fairsense.vision.ocr import read_picture
from fairsense.workspace import Workspace

# Pages are read side by side, so the others wait for the first that meets a drawing.
_being_read: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_guard = threading.Lock()


def read_drawings(pngs: Sequence[bytes], options: Options, job: Job) -> Document:
    """Their text, a paragraph or more each. Raises `ModelError`."""
    # This is the turn's workspace, which all the windows of a batch share.
    workspace, builder = Workspace(job.model_copy(update={"window": None})), Builder()
    for png in pngs:
        builder.include(_read_once(png, options, workspace))
    page = builder.build()
    # An engine that stood in for the chosen one is doubted only if it found nothing on the page.
    page.can_retry = page.can_retry and not page.text
    return page


def _read_once(png: bytes, options: Options, workspace: Workspace) -> Document:
    how = f"{options.ocr_language} {options.ocr_confidence}".encode()
    name = f"drawing-{hashlib.sha256(how + png).hexdigest()}"
    with _guard:
        lock = _being_read.setdefault(workspace.key(name), threading.Lock())
    with lock:
        if stored := workspace.get(name):
            return Document.model_validate_json(stored)
        document = read_picture(png, options)
        workspace.put(name, document.model_dump_json(exclude={"anchors"}).encode())
        return document

"""Reads uploaded files into documents. Parsers run in child processes, under caps."""

from pydantic import BaseModel

from activities.tool import MODELS, tool
from fairsense.contracts.steps import RowRef
from fairsense.documents.model import Document
from fairsense.documents.pool import parsers
from fairsense.errors import InputError, ToolError
from fairsense.store.access import get_store
from fairsense.store.packing import pack, unpack
from fairsense.system.isolation import CrashedError
from fairsense.workspace import Workspace

PARSE_SECONDS, RENDER_SECONDS = 180, 60
# A step may wait long for a free child process. A dead worker is noticed by its heartbeat.
STEP_SECONDS = 3600


class Scan(BaseModel):
    """A page that needs OCR."""

    number: int
    has_text: bool = False
    """Its text layer is read, so OCR is for the rest of the page."""
    is_needed: bool = True
    """If OCR fails the run fails, rather than reporting a gap."""


class Scans(RowRef):
    """Some of a PDF's pages for OCR."""

    pages: list[Scan]
    at_once: int = 4


class ScanRef(RowRef):
    page: Scan


class _Reading:
    """One subject's file, and what is kept of it between steps and across retries."""

    def __init__(self, ref: RowRef) -> None:
        self.workspace, self._row = Workspace(ref.job), ref.row
        self.subject, self.brief = self.workspace.subject(ref.row)
        self.blobs = get_store().blobs

    def key(self, name: str) -> str:
        return self.workspace.reading_key(self._row, self.brief, name)

    def file(self) -> bytes:
        return self.workspace.file(self.subject)

    def save(self, document: Document) -> None:
        self.workspace.save_document(self._row, self.brief, document)


@tool("read_file", queue=MODELS, seconds=STEP_SECONDS)
def read_file(ref: RowRef) -> Scans:
    """Save the file's document, or return the pages that need OCR first."""
    from fairsense.documents import reader

    reading = _Reading(ref)
    name, options = reading.subject.name, reading.brief.options
    try:
        read = parsers().call(
            reader.read_file,
            reading.file(),
            name,
            options.sheet,
            options.header,
            timeout=PARSE_SECONDS,
        )
    except CrashedError as error:
        raise InputError(f"{error} The file may be damaged. Save it again, or split it.") from None
    if isinstance(read, Document):
        reading.save(read)
        return Scans(job=ref.job, row=ref.row, pages=[])
    for number, extract in read.extracts.items():
        reading.workspace.put(f"extract-{ref.row}-{number}", extract)
    reading.blobs.put(reading.key("pages"), pack(read.model_dump_json().encode()))
    # With no OCR engine, a scan must fail, but a handbook with a cover photo can be audited.
    scanned = sum(page.is_scan for page in read.pages) > len(read.pages) / 10
    pages = [
        Scan(number=number, has_text=page.ocr == "pictures", is_needed=scanned and page.is_scan)
        for number, page in enumerate(read.pages, 1)
        if page.ocr
    ]
    return Scans(job=ref.job, row=ref.row, pages=pages)


@tool("read_scanned_page", queue=MODELS, seconds=STEP_SECONDS)
def read_scanned_page(ref: ScanRef) -> None:
    """Run OCR on one page, unless an earlier try has read it."""
    from fairsense.documents.pdf.drawing import drawings
    from fairsense.vision.recurring import read_drawings

    reading, page = _Reading(ref), ref.page
    key = reading.key(f"page-{page.number}")
    earlier = reading.blobs.get(key)
    if earlier and not Document.model_validate_json(earlier).can_retry:
        return
    extract = reading.workspace.get(f"extract-{ref.row}-{page.number}")
    source = (extract, 0) if extract else (reading.file(), page.number - 1)
    try:
        pngs = parsers().call(drawings, *source, page.has_text, timeout=RENDER_SECONDS)
    except (CrashedError, InputError) as error:
        seen = _failed(f"It could not be drawn, so it was not read. {error}")
    else:
        try:
            seen = read_drawings(pngs, reading.brief.options, ref.job)
        except ToolError as error:
            if page.is_needed:
                raise
            seen = _failed(f"Any writing in pictures was not read. {error}")
    reading.blobs.put(key, seen.model_dump_json(exclude={"anchors"}).encode())


def _failed(gap: str) -> Document:
    return Document(text="", gaps=[gap], can_retry=True)


@tool("join_pages", queue=MODELS, seconds=STEP_SECONDS)
def join_pages(ref: RowRef) -> None:
    """Save a PDF's document, once all its pages are read."""
    from fairsense.documents.pdf.pages import Pages
    from fairsense.documents.reader import checked

    reading = _Reading(ref)
    pages = Pages.model_validate_json(unpack(reading.blobs.require(reading.key("pages"))))
    recognised = {
        number: Document.model_validate_json(reading.blobs.require(reading.key(f"page-{number}")))
        for number in pages.to_recognise()
    }
    reading.save(checked(pages.document(recognised)))

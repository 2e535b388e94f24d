"""Opens a PDF, and lists what its pages hold besides their text layer."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from fairsense.documents.formats import LOCKED
from fairsense.documents.text import with_unix_line_ends
from fairsense.errors import InputError

Bounds = tuple[float, float, float, float]

_DAMAGED = "The PDF is damaged or cut short. Save or download it again."
_DEPTH = 8


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(data[max(data.find(b"%PDF-", 0, 5000), 0) :])) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError(LOCKED if locked else _DAMAGED) from None


def objects_of(page: pdfium.PdfPage, kind: int) -> Iterator[pdfium.PdfObject]:
    found: Iterator[pdfium.PdfObject] = page.get_objects([kind], max_depth=_DEPTH)
    return found


def bounds_of(picture: pdfium.PdfObject) -> Bounds:
    bounds: Bounds = picture.get_bounds()
    while picture := picture.container:
        bounds = picture.get_matrix().on_rect(*bounds)
    return bounds


def has_outlines(page: pdfium.PdfPage) -> bool:
    """Letters turned into outlines take some twenty segments each."""
    segments: int = sum(map(raw.FPDFPath_CountSegments, objects_of(page, raw.FPDF_PAGEOBJ_PATH)))
    return segments > 400


def typed_notes(page: pdfium.PdfPage) -> Iterator[str]:
    """What was typed into form fields or onto the page. Neither is in the text layer."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(note)
        text = ""
        if kind == raw.FPDF_ANNOT_FREETEXT:
            text = _string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
        elif kind == raw.FPDF_ANNOT_WIDGET and (form := page.pdf.formenv):
            text = _string(raw.FPDFAnnot_GetFormFieldValue, form, note)
        raw.FPDFPage_CloseAnnot(note)
        if text.strip() not in ("", "Off"):
            yield with_unix_line_ends(text.strip())


def _string(getter: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(size := getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")

"""Reads a PDF's text layer, and says which pages need OCR. Call these in a child process."""

import ctypes
import io
import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from fairsense.documents.formats import LOCKED
from fairsense.documents.limits import check_length
from fairsense.documents.pages import Page, Pages
from fairsense.documents.pdf_layout import Paragraph, paragraphs
from fairsense.documents.pdf_rows import Word
from fairsense.documents.pdf_text import TextLayer
from fairsense.documents.text import with_unix_line_ends
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings

Bounds = tuple[float, float, float, float]

DAMAGED = "The PDF is damaged or cut short. Save or download it again."
_STAMP = 200
"""A page with fewer letters may be a scan under a page number, a date or a watermark."""
_LARGE = 0.15
"""The share of a page of text from which its pictures are read too."""
_DEPTH = 8


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(data[max(data.find(b"%PDF-", 0, 5000), 0) :])) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError(LOCKED if locked else DAMAGED) from None


def read_pages(data: bytes) -> Pages:
    result = Pages()
    with opened(data) as pdf:
        if len(pdf) > (limit := get_settings().max_pages):
            raise LimitError(
                f"The PDF has {len(pdf):,} pages, past the limit of {limit:,}. "
                "Split it, or raise FAIRSENSE_MAX_PAGES."
            )
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            raise InputError("The PDF is a dynamic XFA form. Print it to PDF, and send that.")
        if pdf.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            pdf.init_forms()
        if pdf.count_attachments():
            result.warnings.append("The files attached to the PDF were not read.")
        length = 0
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                layer = TextLayer(page)
                check_length(length := length + layer.letters)
                result.pages.append(_read_page(page, layer))
        for index, read in enumerate(result.pages):
            if read.ocr and length < len(data):
                # Each OCR step then loads its own page alone. Pages that share their pictures
                # would each carry them all, so this stops once the copies outweigh the file.
                result.extracts[index + 1] = _extract(pdf, index)
                length += len(result.extracts[index + 1]) // 2
    return result


def _extract(pdf: pdfium.PdfDocument, index: int) -> bytes:
    saved = io.BytesIO()
    with closing(pdfium.PdfDocument.new()) as single:
        single.import_pages(pdf, [index])
        single.save(saved)
    return saved.getvalue()


def _read_page(page: pdfium.PdfPage, layer: TextLayer) -> Page:
    notes = [Paragraph(text, "aside") for text in typed_notes(page)]
    if layer.is_garbled():
        return Page(paragraphs=notes, ocr="page", is_scan=True)
    read = Page(paragraphs=[*(paragraph for paragraph, _ in page_paragraphs(page, layer)), *notes])
    if _has_unread_marks(page, layer):
        read.ocr = "pictures" if layer.letters else "page"
        read.is_scan = layer.letters < _STAMP
    return read


def page_paragraphs(
    page: pdfium.PdfPage, layer: TextLayer
) -> Iterator[tuple[Paragraph, list[Word]]]:
    _, bottom, _, top = page.get_bbox()
    return paragraphs(layer.rows(), -top, -bottom)


def objects_of(page: pdfium.PdfPage, kind: int) -> Iterator[pdfium.PdfObject]:
    found: Iterator[pdfium.PdfObject] = page.get_objects([kind], max_depth=_DEPTH)
    return found


def bounds_of(picture: pdfium.PdfObject) -> Bounds:
    bounds: Bounds = picture.get_bounds()
    while picture := picture.container:
        bounds = picture.get_matrix().on_rect(*bounds)
    return bounds


def _has_unread_marks(page: pdfium.PdfPage, layer: TextLayer) -> bool:
    """Say whether the page may show writing that its text layer lacks."""
    if not layer.letters:
        return bool(raw.FPDFPage_CountObjects(page) or raw.FPDFPage_GetAnnotCount(page))
    pictures = [bounds_of(each) for each in objects_of(page, raw.FPDF_PAGEOBJ_IMAGE)]
    areas = [(right - left) * (top - bottom) for left, bottom, right, top in pictures]
    whole = math.prod(page.get_size())
    if layer.letters < _STAMP:
        if any(_is_invisible(text) for text in objects_of(page, raw.FPDF_PAGEOBJ_TEXT)):
            # A scanner's own OCR, which may have missed most of the page.
            return layer.letters < 40
        return sum(areas) > 0.04 * whole or has_outlines(page)
    if sum(areas) < _LARGE * whole:
        return False
    # A picture under much text is a background, or a scan that has been through OCR.
    largest = sorted(zip(areas, pictures, strict=True))[-50:]
    covered = sum(area for area, bounds in largest if layer.letters_within(bounds) >= _STAMP)
    return bool(sum(areas) - covered >= _LARGE * whole)


def has_outlines(page: pdfium.PdfPage) -> bool:
    """Letters turned into outlines take some twenty segments each."""
    segments: int = sum(map(raw.FPDFPath_CountSegments, objects_of(page, raw.FPDF_PAGEOBJ_PATH)))
    return segments > 400


def _is_invisible(text: pdfium.PdfObject) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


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

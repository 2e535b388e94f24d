"""Reads a PDF's text layer, and says which pages need OCR. Call these in a child process."""

import io
import math
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from fairsense.documents.limits import check_length
from fairsense.documents.pdf.layout import Paragraph, paragraphs
from fairsense.documents.pdf.objects import bounds_of, has_outlines, objects_of, opened, typed_notes
from fairsense.documents.pdf.pages import Page, Pages
from fairsense.documents.pdf.rows import Word
from fairsense.documents.pdf.text import TextLayer
from fairsense.errors import InputError, LimitError
from fairsense.settings import get_settings

_STAMP = 200
"""A page with fewer letters may be a scan under a page number, a date or a watermark."""
_LARGE = 0.15
"""The share of a page of text from which its pictures are read too."""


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
        # Each OCR step then loads its own page alone. Pages that share their pictures would each
        # carry them all, so this stops once the copies take twice as much room as the file.
        room = 2 * len(data)
        for number in result.to_recognise():
            result.extracts[number] = _extract(pdf, number - 1)
            if (room := room - len(result.extracts[number])) <= 0:
                break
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


def _is_invisible(text: pdfium.PdfObject) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)

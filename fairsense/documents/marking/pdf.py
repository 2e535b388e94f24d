"""Highlights passages of a PDF, each with its note. Call this in a child process."""

import ctypes
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from fairsense.documents.marking.edits import AUTHOR, Edit, Note
from fairsense.documents.model import Document, around
from fairsense.documents.pdf.objects import opened
from fairsense.documents.pdf.places import Rectangle, rectangles

_YELLOW = (255, 225, 70, 255)
_ICON = 20
"""The side of a note's icon, in points."""


class PdfFile:
    def __init__(self, data: bytes, document: Document) -> None:
        self._data, self._document, self.text = data, document, document.text

    def unsafe(self, edits: Sequence[Edit]) -> list[Edit]:
        """A PDF's words are never changed."""
        return list(edits)

    def marked(self, edits: Sequence[Edit], notes: Sequence[Note]) -> bytes:
        if not notes:
            return self._data
        spans = [(note.start, note.end) for note in notes]
        drawn = rectangles(self._data, self._document, spans)
        pages: defaultdict[int, dict[Note, list[Rectangle]]] = defaultdict(dict)
        for note, lines, place in zip(notes, drawn, self._document.places(spans), strict=True):
            if not lines:
                pages[place.page or 1][note] = []
            for line in lines:
                pages[line.page].setdefault(note, []).append(line)
        file = io.BytesIO()
        with opened(self._data) as pdf:
            for number in sorted(pages):
                with closing(pdf[number - 1]) as page:
                    self._mark_page(page, pages[number])
            # The original's bytes stay as they are, and the notes are added after them.
            pdf.save(file, flags=raw.FPDF_INCREMENTAL)
        return file.getvalue()

    def _mark_page(self, page: pdfium.PdfPage, notes: dict[Note, list[Rectangle]]) -> None:
        for note, lines in notes.items():
            if lines:
                _highlight(page, lines, note.text)
        # Words that OCR read have no place in the file, so their notes stand in the margin.
        left, bottom, _, top = page.get_bbox()
        in_column = max(int((top - bottom) // _ICON) - 1, 1)
        for index, note in enumerate(note for note, lines in notes.items() if not lines):
            column, row = divmod(index, in_column)
            x, y = left + _ICON * (column + 0.25), top - _ICON * (row + 0.5)
            text = f"“{self.text[note.start : note.end]}”\n{note.text}"
            with _annotation(page, raw.FPDF_ANNOT_TEXT, text) as icon:
                raw.FPDFAnnot_SetRect(icon, raw.FS_RECTF(x, y, x + _ICON, y - _ICON))
        # Drawing the page makes PDFium give each annotation the appearance that some viewers need.
        page.render(scale=0.01, may_draw_forms=False).close()


def _highlight(page: pdfium.PdfPage, lines: list[Rectangle], text: str) -> None:
    with _annotation(page, raw.FPDF_ANNOT_HIGHLIGHT, text) as highlight:
        for _, left, bottom, right, top in lines:
            corners = raw.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
            raw.FPDFAnnot_AppendAttachmentPoints(highlight, corners)
        left, bottom, right, top = around([line[1:] for line in lines])
        raw.FPDFAnnot_SetRect(highlight, raw.FS_RECTF(left, top, right, bottom))


@contextmanager
def _annotation(page: pdfium.PdfPage, subtype: int, text: str) -> Iterator[Any]:
    annotation = raw.FPDFPage_CreateAnnot(page, subtype)
    try:
        raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *_YELLOW)
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
        date = f"D:{datetime.now(UTC):%Y%m%d%H%M%S}Z"
        for key, value in {b"T": AUTHOR, b"Contents": text, b"M": date}.items():
            units = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le", "replace"))
            raw.FPDFAnnot_SetStringValue(annotation, key, ctypes.cast(units, raw.FPDF_WIDESTRING))
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)

"""Draws the parts of a PDF's page that OCR has to read. Call this in a child process.

OCR takes time by the area that it is shown, and most of a page is blank once its text is left out.
"""

import io
import math
from contextlib import closing
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL.Image import Image

from fairsense.documents.pdf.objects import bounds_of, has_outlines, objects_of, opened, typed_notes

_FINEST, _COARSEST = 200 / 72, 120 / 72
"""In pixels to the point."""
_MOST_PIXELS = 5_000_000
_MOST_BANDS = 4
_GAP, _MARGIN, _RULE = 40, 16, 5
"""In pixels: the blank between two bands, that left round one, and a line too thin for writing."""


def drawings(data: bytes, index: int, without_text: bool) -> list[bytes]:
    """What a page shows, as PNGs from top to bottom. A blank page has none.

    Text that is already read is left out, so nothing is found twice.
    """
    with opened(data) as pdf, closing(pdf[index]) as page:
        if without_text:
            for text in objects_of(page, raw.FPDF_PAGEOBJ_TEXT):
                raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        scale = _scale(page, without_text)
        _align_pictures(page, scale)
        drawn = page.render(scale=scale, draw_annots=not any(typed_notes(page))).to_pil()
        # A scan stays in one piece, because its columns run on past a gap between paragraphs.
        return list(map(_png, _bands(drawn, _MOST_BANDS if without_text else 1)))


def _scale(page: pdfium.PdfPage, without_text: bool) -> float:
    """Where only pictures hold writing, drawing them finer than they are shows nothing more."""
    pictures = list(objects_of(page, raw.FPDF_PAGEOBJ_IMAGE))
    draws_text = not without_text and any(objects_of(page, raw.FPDF_PAGEOBJ_TEXT))
    wanted = _FINEST
    if pictures and not draws_text and not has_outlines(page):
        wanted = min(max(_COARSEST, *map(_fineness, pictures)), _FINEST)
    return min(wanted, math.sqrt(_MOST_PIXELS / max(math.prod(page.get_size()), 1)))


def _fineness(picture: pdfium.PdfImage) -> float:
    left, bottom, right, top = bounds_of(picture)
    pixels, points = max(picture.get_px_size()), max(right - left, top - bottom, 1)
    return round(float(pixels / points), 2)


def _align_pictures(page: pdfium.PdfPage, scale: float) -> None:
    """Move each to a whole pixel, so that it is drawn alike wherever it stands on a page."""
    across, down = (math.ceil(side * scale) / max(side, 1) for side in page.get_size())
    for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM], max_depth=1):
        left, bottom, _, _ = each.get_bounds()
        # A hundredth of a pixel keeps it clear of the edge, where rounding could go either way.
        shift = (0.01 - left * across % 1) / across, (0.01 - bottom * down % 1) / down
        each.transform(pdfium.PdfMatrix().translate(*shift))


def _bands(drawn: Image, most: int) -> list[Image]:
    """Cut the page at its widest blank gaps, and trim each piece."""
    colours = np.asarray(drawn.convert("RGBX")).view(np.uint32)[..., 0]
    ink = colours != colours[:, :1]
    rows = np.flatnonzero(ink.any(axis=1))
    gaps = np.diff(rows)
    cuts = sorted(at + 1 for at in np.argsort(-gaps)[: most - 1] if gaps[at] > _GAP)
    bands = []
    for first, stop in pairwise([0, *cuts, len(rows)]):
        if stop - first > _RULE:
            top, bottom = rows[first], rows[stop - 1] + 1
            left, right = np.flatnonzero(ink[top:bottom].any(axis=0))[[0, -1]]
            near = max(left - _MARGIN, 0), max(top - _MARGIN, 0)
            far = min(right + _MARGIN, drawn.width), min(bottom + _MARGIN, drawn.height)
            bands.append(drawn.crop((*near, *far)))
    return bands


def _png(picture: Image) -> bytes:
    picture.save(saved := io.BytesIO(), "PNG", compress_level=1)
    return saved.getvalue()

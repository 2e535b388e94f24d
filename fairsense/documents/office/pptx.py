"""Reads a PowerPoint file, slide by slide."""

import io
from collections.abc import Iterator
from typing import Any

from lxml import etree
from lxml.etree import Element
from pptx.exc import PythonPptxError
from pptx.package import Package

from fairsense.documents.formats import ZIP_DAMAGE
from fairsense.documents.limits import check_length
from fairsense.documents.model import Builder, Document
from fairsense.documents.office.ooxml import Paragraphs, parse
from fairsense.documents.office.pictures import report_pictures
from fairsense.errors import InputError

# The library raises the last two where a part is missing or is not of the type that it expects.
_DAMAGE = (*ZIP_DAMAGE, PythonPptxError, etree.LxmlError, KeyError, AttributeError)


def read_slides(data: bytes) -> Document:
    builder, pictures = Builder(), []
    try:
        # `pptx.Presentation` would refuse slide shows and templates.
        presentation: Any = Package.open(io.BytesIO(data)).main_document_part
        layouts: set[Element] = set()
        for number, slide in enumerate(presentation.presentation.slides, 1):
            title = slide.shapes.title
            heading = " ".join(title.text.split()) if title is not None else None
            for part, element in _contents(slide, layouts):
                paragraphs = Paragraphs(part)
                paragraphs.writer.begin(part, heading)
                paragraphs.add(element)
                builder.include(paragraphs.writer.finish()[0], page=number)
                pictures += paragraphs.pictures if part == "slide" else []
            check_length(builder.length)
    except _DAMAGE:
        raise InputError(
            "The PowerPoint file is damaged. Open it in PowerPoint and save it again."
        ) from None
    document = builder.build()
    report_pictures(document, pictures)
    return document


def _contents(slide: Any, seen: set[Element]) -> Iterator[tuple[str, Element]]:
    # The library's own list of shapes leaves out newer ones, such as any with an equation.
    for shape in slide.element.iterfind("{*}cSld/{*}spTree/*"):
        yield "slide", shape
    for link in slide.part.rels.values():
        if link.reltype.endswith(("/chart", "/diagramData")) and not link.is_external:
            yield (
                "chart" if link.reltype.endswith("chart") else "diagram",
                parse(link.target_part.blob),
            )
    # What a layout shows on all its slides is read once. Its placeholders only hold prompts.
    for layout in (slide.slide_layout, slide.slide_layout.slide_master):
        if layout.element not in seen:
            seen.add(layout.element)
            yield from (
                ("layout", each.element) for each in layout.shapes if not each.is_placeholder
            )
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield "notes", notes.element

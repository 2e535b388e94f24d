"""Reads an OpenDocument text or presentation, with tracked changes accepted."""

import io
import math
import re
from collections.abc import Iterator

import odfdo
from lxml import etree

from fairsense.documents.formats import LOCKED, ZIP_DAMAGE
from fairsense.documents.model import Builder, Document
from fairsense.documents.office.pictures import report_pictures
from fairsense.documents.writer import Writer
from fairsense.errors import InputError

_SEPARATORS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_SKIPPED = re.compile(
    r"text:(?:tracked-changes|note-citation|ruby-text|[\w-]+-source)|office:(?:annotation|forms"
    r"|binary-data)|officeooo:annotation"
)
_PARAGRAPHS = ("text:p", "text:h", "svg:title", "svg:desc")
_MARGIN = re.compile(r"style:(header|footer)(?:-left|-first)?")
_LENGTH = re.compile(r"(\d+(?:\.\d+)?)(cm|mm|in|pt)")
_PER_INCH = {"cm": 2.54, "mm": 25.4, "in": 1, "pt": 72}


class _Text:
    """Writes the text of one part of the document."""

    def __init__(self, part: str, pictures: list[float]) -> None:
        self.writer, self._part, self._pictures = Writer(), part, pictures
        self.writer.begin(part)
        self._notes: list[tuple[str, str | None, odfdo.Element]] = []
        self._frames: list[odfdo.Element] | None = None

    def finish(self) -> Document:
        for part, heading, note in self._notes:
            self.writer.separate("\n\n")
            self.writer.begin(part, heading)
            self._add_content(note)
        return self.writer.finish()[0]

    def add(self, element: odfdo.Element) -> None:
        tag = element.tag
        if tag in _SEPARATORS:
            self.writer.separate(_SEPARATORS[tag])
        elif tag in _PARAGRAPHS:
            self._paragraph(element)
        elif tag in ("text:note", "presentation:notes"):
            part = element.get_attribute_string("text:note-class") or "notes"
            self._notes.append((part, self.writer.heading, element))
        elif tag == "table:table":
            self.writer.link_cells([list(self._cells(row)) for row in _rows(element)])
        elif tag.startswith("draw:") and self._frames is not None:
            # A text box comes after its paragraph, so that it splits no phrase.
            self._frames.append(element)
        elif not _SKIPPED.fullmatch(tag):
            start = self.writer.position
            if tag == "draw:frame" and element.get_element("draw:image") is not None:
                self._pictures.append(_area(element))
            self._add_content(element)
            if tag == "draw:frame" and element.get_attribute("presentation:class") == "title":
                self.writer.make_heading(self._part, start)

    def _paragraph(self, paragraph: odfdo.Element) -> None:
        self.writer.separate("\n")
        outer, start = self._frames, self.writer.position
        frames: list[odfdo.Element] = []
        self._frames = frames
        self._add_content(paragraph)
        self._frames = None
        self.writer.separate("\n")
        if paragraph.tag == "text:h":
            self.writer.make_heading(self._part, start)
        for frame in frames:
            self.add(frame)
        self._frames = outer

    def _add_content(self, element: odfdo.Element) -> None:
        self.writer.copy(element.text)
        for child in element.children:
            self.writer.divide()
            self.add(child)
            self.writer.divide()
            self.writer.copy(child.tail or "")

    def _cells(self, row: odfdo.Element) -> Iterator[range]:
        for cell in row.children:
            self.writer.separate("\n")
            start = self.writer.position
            self._add_content(cell)
            self.writer.separate("\n")
            yield range(start, self.writer.position)


def _rows(element: odfdo.Element) -> Iterator[odfdo.Element]:
    """A table's rows, which groups may wrap to any depth."""
    for child in element.children:
        if child.tag == "table:table-row":
            yield child
        else:
            yield from _rows(child)


def read_opendocument(data: bytes) -> Document:
    builder = Builder()
    pictures: list[float] = []
    try:
        file = odfdo.Document(io.BytesIO(data))
        if file.manifest.get_elements("//manifest:encryption-data"):
            raise InputError(LOCKED)
        seen = set()
        for part, page, element in _parts(file):
            text = _Text(part, pictures)
            text.add(element)
            if (document := text.finish()).text not in seen or page:
                seen.add(document.text)
                builder.include(document, page=page)
    except (*ZIP_DAMAGE, etree.LxmlError, KeyError, TypeError, OSError):
        raise InputError("The OpenDocument file is damaged. Open it and save it again.") from None
    document = builder.build()
    report_pictures(document, pictures)
    return document


def _parts(file: odfdo.Document) -> Iterator[tuple[str, int | None, odfdo.Element]]:
    if slides := file.body.get_elements("draw:page"):
        yield from (("slide", number, slide) for number, slide in enumerate(slides, 1))
        return
    yield "body", None, file.body
    for element in file.styles.get_elements("//style:master-page/*"):
        if margin := _MARGIN.fullmatch(element.tag):
            yield margin[1], None, element


def _area(frame: odfdo.Element) -> float:
    sizes = " ".join(
        frame.get_attribute_string(f"svg:{side}") or "" for side in ("width", "height")
    )
    return math.prod(float(size) / _PER_INCH[unit] for size, unit in _LENGTH.findall(sizes))

"""A PDF's pages as they were read, and their joining into one document."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from fairsense.contracts.bias import EvidenceSource
from fairsense.documents.model import Builder, Document
from fairsense.documents.pdf.layout import Paragraph, joint, runs_on

MAYBE_MISSED = "The stand-in OCR engine found no writing, and may have missed it."
_FOLIO = re.compile(r"(?:page |- ?)?\d+(?: ?-| ?(?:of|/) ?\d+)?$", re.I)


class Page(BaseModel):
    paragraphs: list[Paragraph] = Field(default_factory=list)
    ocr: Literal["page", "pictures"] | None = None
    """What OCR has to read: all of the page, or all but its text."""
    is_scan: bool = False
    """Next to nothing of the page is read without OCR."""


class Pages(BaseModel):
    pages: list[Page] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    extracts: dict[int, bytes] = Field(default_factory=dict, exclude=True)
    """Pages for OCR, by number, each as a PDF of its own."""

    def to_recognise(self) -> list[int]:
        return [number for number, page in enumerate(self.pages, 1) if page.ocr]

    def document(self, recognised: Mapping[int, Document]) -> Document:
        """Join the pages, given what OCR made of each one in `to_recognise`."""
        flow = _Flow()
        gaps: dict[str, list[int]] = {}
        blank = []
        edges = Counter(
            _unnumbered(text)
            for page in self.pages
            for text, role in page.paragraphs
            if role == "edge"
        )
        for number, page in enumerate(self.pages, 1):
            seen = recognised[number] if page.ocr else Document(text="")
            flow.builder.warnings += seen.warnings
            flow.builder.can_retry |= seen.can_retry
            unread = seen.gaps or ([MAYBE_MISSED] if seen.can_retry and page.is_scan else [])
            for gap in unread:
                gaps.setdefault(gap, []).append(number)
            scanned = [text.strip() for text in seen.text.split("\n\n") if text.strip()]
            for text, role in page.paragraphs:
                is_running = role == "edge" and (edges[_unnumbered(text)] > 1 or _FOLIO.match(text))
                flow.add(_Stretch(text, number, "text"), aside=role == "aside" or bool(is_running))
            for text in scanned:
                flow.add(_Stretch(text, number, "ocr_text"), aside=bool(_FOLIO.match(text)))
            if not (page.paragraphs or scanned or unread):
                blank.append(number)
        flow.end_paragraph()
        flow.builder.gaps += [f"{_named(numbers)}: {gap}" for gap, numbers in gaps.items()]
        flow.builder.warnings += self.warnings
        if blank:
            flow.builder.warnings.append(f"{_named(blank)}: no writing was found.")
        return flow.builder.build()


class _Stretch(NamedTuple):
    text: str
    page: int
    source: EvidenceSource


class _Flow:
    """Carries a sentence over from one column or page to the next, past running heads and notes."""

    def __init__(self) -> None:
        self.builder = Builder()
        self._asides: list[_Stretch] = []
        self._last: _Stretch | None = None

    def add(self, stretch: _Stretch, aside: bool) -> None:
        if aside:
            self._asides.append(stretch)
            return
        last = self._last
        if last and _continues(last, stretch):
            self._write(last._replace(text=joint(last.text, stretch.text)))
        else:
            self.end_paragraph()
        self._last = stretch

    def end_paragraph(self) -> None:
        for stretch in filter(None, (self._last, *self._asides)):
            self._write(stretch)
            self.builder.separate("\n\n")
        self._last, self._asides = None, []

    def _write(self, stretch: _Stretch) -> None:
        self.builder.add(stretch.text, page=stretch.page, source=stretch.source)


def _continues(last: _Stretch, stretch: _Stretch) -> bool:
    line = last.text.rpartition("\n")[2]
    if " " in line and runs_on(line, stretch.text):
        return True
    # At a page's end, a paragraph may break off before a capital. A heading has no full stop.
    breaks_off = last.page < stretch.page and ". " in line and line[-1].islower()
    return breaks_off and stretch.text[0].isalpha() and "." in stretch.text.partition("\n")[0]


def _unnumbered(text: str) -> str:
    return re.sub(r"\d+", "", text)


def _named(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:20]))
    more = f" and {len(numbers) - 20} more" if len(numbers) > 20 else ""
    return f"{'Pages' if len(numbers) > 1 else 'Page'} {listed}{more}"

"""A PDF's pages as they were read, and their joining into one document."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from fairsense.contracts.bias import EvidenceSource
from fairsense.documents.model import Builder, Document
from fairsense.documents.pdf_layout import joint, runs_on


class Page(BaseModel):
    paragraphs: list[str] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    """Running heads, page numbers and form fields, which must not split a sentence."""
    ocr: Literal["page", "pictures"] | None = None
    """What OCR has to read: all of the page, or all but its text."""
    is_scan: bool = True
    """False when the page has text of its own to speak of."""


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
        for number, page in enumerate(self.pages, 1):
            seen = recognised[number] if page.ocr else Document(text="")
            flow.builder.warnings += seen.warnings
            for gap in seen.gaps:
                gaps.setdefault(gap, []).append(number)
            scanned = [text.strip() for text in seen.text.split("\n\n") if text.strip()]
            for text in page.paragraphs:
                flow.add(_Stretch(text, number, "text"))
            for text in scanned:
                flow.add(_Stretch(text, number, "ocr_text"))
            flow.notes += [_Stretch(text, number, "text") for text in page.notes]
            if not (page.paragraphs or page.notes or scanned or seen.gaps):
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
    """Carries a sentence over from one column or page to the next."""

    def __init__(self) -> None:
        self.builder = Builder()
        self.notes: list[_Stretch] = []
        self._last: _Stretch | None = None

    def add(self, stretch: _Stretch) -> None:
        last = self._last
        if last and last.text.count(" ") >= 3 and runs_on(last.text, stretch.text):
            self._write(last._replace(text=joint(last.text, stretch.text)))
        else:
            self.end_paragraph()
        self._last = stretch

    def end_paragraph(self) -> None:
        for stretch in filter(None, (self._last, *self.notes)):
            self._write(stretch)
            self.builder.separate("\n\n")
        self._last, self.notes = None, []

    def _write(self, stretch: _Stretch) -> None:
        self.builder.add(stretch.text, page=stretch.page, source=stretch.source)


def _named(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:20]))
    more = f" and {len(numbers) - 20} more" if len(numbers) > 20 else ""
    return f"{'Pages' if len(numbers) > 1 else 'Page'} {listed}{more}"

"""A document: text, and where each stretch of it stands in the user's own file."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, Field

from fairsense.contracts.bias import Box, EvidenceSource

Span = tuple[int, int]
N = TypeVar("N", int, float)


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]


def edited(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Put new text in place of each span. The spans are in order and apart."""
    pieces: list[str] = []
    at = 0
    for start, end, new in edits:
        pieces += (text[at:start], new)
        at = end
    return "".join([*pieces, text[at:]])


def joined(spans: list[Span]) -> list[Span]:
    """The spans in order, with those that overlap made one."""
    apart: list[Span] = []
    for start, end in sorted(spans):
        if apart and start < apart[-1][1]:
            apart[-1] = apart[-1][0], max(end, apart[-1][1])
        else:
            apart.append((start, end))
    return apart


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def overlapping(spans: list[Span], start: int, end: int) -> list[Span]:
    """Those of these sorted, separate spans that overlap a stretch."""
    first = bisect_right(spans, start, key=lambda span: span[1])
    return spans[first : bisect_right(spans, end - 1, key=lambda span: span[0])]


def around(boxes: Sequence[tuple[N, N, N, N]]) -> tuple[N, N, N, N]:
    """The least box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Place(BaseModel):
    """Where a span stands. Lines, columns and pages count from 1."""

    line: int | None = None
    column: int | None = None
    page: int | None = None
    box: Box | None = None
    evidence_source: EvidenceSource = "text"
    part: str | None = None
    heading: str | None = None


class Anchor(NamedTuple):
    """Where the text from `start` up to the next anchor came from."""

    start: int
    line: int | None = None
    column: int | None = None
    page: int | None = None
    box: Box | None = None
    source: EvidenceSource = "text"


class Section(NamedTuple):
    """The part of the file, and the heading, that the text from `start` on stands under."""

    start: int
    part: str | None = None
    heading: str | None = None


_START = attrgetter("start")


class Document(BaseModel):
    text: str
    warnings: list[str] = Field(default_factory=list)
    gaps: list[str] = Field(default_factory=list)
    """What could not be read, a sentence each. A result with gaps is `partial`."""
    can_retry: bool = False
    """A step of the reading failed, so a retry reads the file again."""
    is_table: bool = False
    """The file was a table, and the text is that table as CSV."""
    anchors: list[Anchor] = Field(default_factory=list)
    """In the order of the text, from its start. With none, the text is the user's own file."""
    sections: list[Section] = Field(default_factory=list)
    """In the order of the text. Only formats that have no lines have them."""
    ignored: list[Span] = Field(default_factory=list)
    """What comments in the file ask to have ignored, in order and apart."""

    def places(self, spans: Sequence[tuple[int, int]]) -> list[Place]:
        """Say where each span begins. Its box holds all of the span that is on that page."""
        if not spans:
            return []
        anchors = self.anchors or _line_anchors(self.text)
        return [_place(anchors, self.sections, start, end) for start, end in spans]


def _line_anchors(text: str) -> list[Anchor]:
    return [Anchor(start, line, 1) for line, start in enumerate(line_starts(text), 1)]


def _place(anchors: list[Anchor], sections: list[Section], start: int, end: int) -> Place:
    index = max(bisect_right(anchors, start, key=_START) - 1, 0)
    first = anchors[index]
    covered = anchors[index : max(bisect_left(anchors, end, key=_START), index + 1)]
    boxes = [each.box for each in covered if each.box and each.page == first.page]
    before = bisect_right(sections, start, key=_START)
    section = sections[before - 1] if before else Section(0)
    return Place(
        line=first.line,
        column=first.column and first.column + start - first.start,
        page=first.page,
        box=around(boxes) if boxes else None,
        evidence_source=first.source,
        part=section.part,
        heading=section.heading,
    )


class Builder:
    """Puts a document together from stretches of text and from other documents."""

    def __init__(self) -> None:
        self.length = 0
        self.warnings: list[str] = []
        self.gaps: list[str] = []
        self.can_retry = False
        self._texts: list[str] = []
        self._anchors: list[Anchor] = []
        self._sections: list[Section] = []
        self._separator = ""

    def separate(self, separator: str) -> None:
        """Put this before the next text, if any. Of several in a row, the longest is kept."""
        if self.length:
            self._separator = max(self._separator, separator, key=lambda s: (len(s), s != " "))

    def add(
        self,
        text: str,
        *,
        line: int | None = None,
        column: int | None = None,
        page: int | None = None,
        box: Box | None = None,
        source: EvidenceSource = "text",
    ) -> None:
        """Append text. With a column, it must stand character for character on that line."""
        if text:
            self._anchors.append(Anchor(self._append(text), line, column, page, box, source))

    def include(self, document: Document, *, page: int | None = None) -> None:
        """Append a document as a new paragraph. With `page`, all of it stands on that page."""
        self.warnings += document.warnings
        self.gaps += document.gaps
        self.can_retry |= document.can_retry
        if document.text:
            self.separate("\n\n")
            offset = self._append(document.text)
            self._anchors += [
                anchor._replace(start=anchor.start + offset, page=page or anchor.page)
                for anchor in document.anchors or [Anchor(0)]
            ]
            self._sections += [
                section._replace(start=section.start + offset) for section in document.sections
            ]

    def build(self) -> Document:
        return Document.model_construct(
            text="".join(self._texts),
            warnings=list(dict.fromkeys(self.warnings)),
            gaps=list(dict.fromkeys(self.gaps)),
            can_retry=self.can_retry,
            anchors=self._anchors,
            sections=self._sections,
        )

    def _append(self, text: str) -> int:
        start = self.length + len(self._separator)
        self._texts += (self._separator, text)
        self.length, self._separator = start + len(text), ""
        return start

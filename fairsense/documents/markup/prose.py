"""Collects the prose of a source whose markup has been masked."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import unescape
from operator import attrgetter
from typing import Literal, NamedTuple

from fairsense.documents.model import Document, Span, edited, line_starts
from fairsense.documents.origins import Origins
from fairsense.documents.writer import UNDRAWN, Writer

Lines = Literal["joined", "wrapped", "kept"]
"""What a line's end means: nothing, nothing within a paragraph or an item, or a break."""

CODE = "[code]"
"""Stands for inline code, so that the words on either side do not read as one phrase."""
MASKED = "\ufdd0"
"""Takes the place of each masked character. Unicode reserves it for such use."""

_SPECIAL = re.compile(
    rf"(?=[{MASKED}&\n])(?:(?P<masked>{MASKED}+)|(?P<entity>&#?\w{{1,32}};?)|(?P<lines>\n\s*))"
)
_ITEM = re.compile(r"(?:[-*+•|.]+|#\.|\w{1,2}[.)]|:[\w ]{1,40}:)\s")
_CODE_SIGN = re.compile(r"[{}=<>_\\|`]|\w\(|;$|^\s*(?:[$#] |//)", re.M)
_NOT_A_SIGN = re.compile(r"[=_]{3,}|\(s\)")
_OPENING = re.compile(
    r"^[ \t]*(?:[-*•] |\d+\. )?\**(?:[A-Z][a-z]+|[AI])[*:,]* \**[A-Za-z\d][a-z\d-]*(?![^\s.,:!?*])",
    re.M,
)


def reads_as_prose(text: str) -> bool:
    """Preformatted text is code, unless it is plainly sentences, such as a pasted advert."""
    words, signs = len(text.split()), len(_CODE_SIGN.findall(_NOT_A_SIGN.sub("", text)))
    return signs * 40 < words and bool((words >= 12 and "." in text) or _OPENING.search(text))


class Mask(NamedTuple):
    """A stretch of markup that the parser must not see."""

    start: int
    end: int
    text: str = ""
    """What a reader sees in its place: nothing, a break, a character or `CODE`."""
    shown: Sequence[Span] = ()
    """Words within it that are shown, such as a title."""
    is_comment: bool = False
    unclosed: str | None = None
    """What to call it, if it is never closed and so hides the rest of the source."""


@dataclass
class Source:
    """A text with markup, as it was read. Offsets in the source count in the text as given."""

    document: Document
    origins: Origins
    comments: list[Span]
    is_html: bool = False


class Prose:
    """Takes a source with Unix line ends, and its masks in order."""

    def __init__(self, source: str, masks: Iterable[Mask] = (), lines: Lines = "joined") -> None:
        self._unmasked, self._masks = source, list(masks)
        self.source = edited(
            source, ((it.start, it.end, MASKED * (it.end - it.start)) for it in self._masks)
        )
        self.line_starts = line_starts(self.source)
        self._real_line_starts = line_starts(source) if self._masks else self.line_starts
        self.writer = Writer()
        self.comments: list[Span] = []
        self.hidden_by: str | None = None
        self.lines = lines
        self._asides: list[tuple[str, int, int]] = []

    def locate(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._real_line_starts, offset)
        return line, offset - self._real_line_starts[line - 1] + 1

    def report_unclosed(self, what: str, offset: int) -> None:
        line, _ = self.locate(offset)
        self.writer.gaps.append(
            f"{what} on line {line} is never closed, so what follows was not read."
        )

    def put(self, text: str, start: int, end: int) -> None:
        """Add text that stands for a stretch of the source."""
        if not self.hidden_by:
            self.writer.add(text.strip(UNDRAWN), (start, end))

    def copy(self, start: int, end: int, entities: bool = True) -> None:
        """Add a stretch of the source that holds no markup but masks."""
        if not self.hidden_by:
            self._copy(self.source, start, end, entities)

    def _copy(self, source: str, start: int, end: int, entities: bool) -> None:
        for match in _SPECIAL.finditer(source, start, end):
            if match["entity"] and not (entities and unescape(match[0]) != match[0]):
                continue
            if start < match.start():
                self.writer.copy(source[start : match.start()], start)
            start = match.end()
            if match["masked"]:
                self._unmask(*match.span())
            elif match["entity"]:
                self.put(unescape(match[0]), *match.span())
            elif self.lines != "joined" and match[0].count("\n") > 1:
                self.end_block()
            elif self.lines == "kept" or (self.lines == "wrapped" and _ITEM.match(source, start)):
                self.writer.separate("\n")
            else:
                self.put(" ", *match.span())
        if start < end:
            self.writer.copy(source[start:end], start)

    def _unmask(self, start: int, end: int) -> None:
        first, last = (bisect_left(self._masks, at, key=attrgetter("start")) for at in (start, end))
        for mask in self._masks[first:last]:
            self._asides += ((self._unmasked, *span) for span in mask.shown)
            if mask.is_comment:
                self.comments.append((mask.start, mask.end))
            if mask.unclosed:
                self.report_unclosed(mask.unclosed, mask.start)
            if mask.text == "\n\n":
                self.end_block()
            elif mask.text in ("\n", "\t"):
                self.writer.separate(mask.text)
            elif mask.text:
                self.writer.divide()
                self.put(mask.text, mask.start, mask.end)
            self.writer.divide()

    def aside(self, start: int, end: int) -> None:
        """Keep alt text or a title for the end of the paragraph, so that it splits no phrase."""
        self._asides.append((self.source, start, end))

    def end_block(self) -> None:
        # As in a browser, a missing end tag must not hide the rest of the page.
        hidden_by = self.hidden_by if self.hidden_by == "pre" else None
        self.hidden_by = None
        while self._asides:
            asides, self._asides = self._asides, []
            for source, start, end in asides:
                self.writer.separate("\n\n")
                self._copy(source, start, end, entities=True)
        self.writer.separate("\n\n")
        self.hidden_by = hidden_by

    def finish(self) -> Source:
        self.end_block()
        document, origins = self.writer.finish(self.locate)
        # The stand-in for code has a place, but there is nothing of it in the source to change.
        real = (each for each in origins if document.text[each.start : each.end] != CODE)
        return Source(document, Origins(real), sorted(self.comments))


def read_masked(source: str, masks: Iterable[Mask], entities: bool) -> Source:
    """Read a source whose masks cover all of its markup, so that it needs no parser."""
    prose = Prose(source, masks, "wrapped")
    prose.copy(0, len(source), entities)
    return prose.finish()

"""Puts together the words that a reader of a file sees, and remembers where each came from."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from fairsense.documents.labels import Cell, links_between, names_a_trait, states_a_trait
from fairsense.documents.limits import check_length
from fairsense.documents.model import Anchor, Document, Section
from fairsense.documents.origins import Origin, Origins
from fairsense.documents.words import is_one_word

UNDRAWN = "\xad\u200b\u2060\ufeff"
_SPECIAL = re.compile(
    rf"(?![!-~])(?:(?P<space>\s\s+|[^\S ]|\A | \Z)|(?P<ligature>[ﬀ-ﬆ])|[{UNDRAWN}])"
)
_ORDINAL = re.compile(r"\s*(?:st|nd|rd|th)\b", re.I)
_STRENGTH = {"": 0, " ": 1, "\t": 2, "\n": 3, "\n\n": 4}
"""Where several separators meet, the strongest is kept."""
_HEADING_LENGTH = 120


@dataclass(slots=True)
class _Piece:
    text: str
    source: tuple[int, int] | None
    node: Any
    before: str
    """What the reader puts before the text."""
    if_apart: str
    """What it puts there if the text turns out to begin a new word."""


class Writer:
    """White space collapses as it does in a browser, and characters that are never drawn go."""

    def __init__(self) -> None:
        self.gaps: list[str] = []
        self.heading: str | None = None
        self._pieces: list[_Piece] = []
        self._sections: dict[int, tuple[str, str | None]] = {}
        self._before = self._if_apart = ""
        self._length = 0
        self._labels: list[range] = []
        self._tabs = [0]
        """The positions of the line's start and of its tabs."""

    @property
    def position(self) -> int:
        """A cell or a heading is the range between two positions, each taken after a separator."""
        return len(self._pieces)

    def add(self, text: str, source: tuple[int, int] | None = None, node: Any = None) -> None:
        """Add text as it is. `source` is the stretch of the source that it stands for."""
        if not text:
            return
        if text.isspace():
            text = " "
            if self._before or not self._pieces or self._pieces[-1].text == " ":
                return
        self._pieces.append(_Piece(text, source, node, self._before, self._if_apart))
        self._before = self._if_apart = ""
        self._length += len(text)
        check_length(self._length)

    def copy(self, text: str, offset: int = 0, node: Any = None) -> None:
        """Add text that stands character for character in the source, from this offset on."""
        at = 0
        is_plain = text.isascii() and text.isprintable() and "  " not in f" {text} "
        for match in () if is_plain else _SPECIAL.finditer(text):
            start, end = match.span()
            self._copy_words(text[at:start], offset + at, node)
            if match.lastgroup:
                shown = unicodedata.normalize("NFKC", match[0])
                self.add(shown, (offset + start, offset + end), node)
            elif match[0] == "\u200b":
                self.divide()
            at = end
        self._copy_words(text[at:], offset + at, node)

    def _copy_words(self, text: str, offset: int, node: Any) -> None:
        if text:
            self.add(text, (offset, offset + len(text)), node)

    def separate(self, separator: str) -> None:
        """Put this before the next text, if any. Of several in a row, the strongest is kept."""
        if self._pieces and self._pieces[-1].text == " ":
            if separator == " ":
                return
            self._pieces.pop()
        if self._pieces and _STRENGTH[separator] > _STRENGTH[self._before]:
            self._before = separator
        if separator == "\t":
            self._tabs.append(self.position)
        elif "\n" in separator:
            if len(self._tabs) > 1:
                self._link_tabbed([range(*cell) for cell in pairwise([*self._tabs, self.position])])
            self._tabs = [self.position]

    def _link_tabbed(self, cells: list[range]) -> None:
        """Tabs also follow bullets and numbers, so they make a table only beside a known label."""
        if any(names_a_trait(self._text(cell)) for cell in cells):
            self.link_cells([cells])

    def divide(self, separator: str = " ") -> None:
        """Mark the edge of an element. It separates words, unless it lies within one."""
        if _STRENGTH[separator] > _STRENGTH[self._if_apart]:
            self._if_apart = separator

    def raise_text(self, text: str) -> None:
        """Say that this comes next, as a superscript. A note's mark would hide the word before."""
        if not _ORDINAL.match(text):
            self.separate(" ")

    def begin(self, part: str, heading: str | None = None) -> None:
        """Say where the text from here on stands."""
        self._sections[self.position], self.heading = (part, heading), heading

    def make_heading(self, part: str, since: int) -> None:
        """Make the text since a position the heading of itself and of what follows."""
        if heading := " ".join(self._text(range(since, self.position)).split()):
            self.heading = heading[:_HEADING_LENGTH]
            self._sections[since] = (part, self.heading)

    def link_cells(self, rows: Sequence[Sequence[range]]) -> None:
        """Put each value of a table on one line with its label."""
        cells = [
            [Cell(self._text(cell), cell.start) for cell in row if cell.stop <= self.position]
            for row in rows
        ]
        for cell, link in links_between(cells):
            self._pieces[cell.position].before = link

    def note_label(self) -> None:
        """Say that an element ends here. If the line so far is a label, a value may follow."""
        line = range(self._tabs[0], self.position)
        if len(line) < 8 and names_a_trait(self._text(line)):
            self._labels.append(line)

    def _link_label(self, label: range) -> None:
        value = self._phrase_at(label.stop)
        rest = self._phrase_at(value.stop)
        cells = [Cell(text, 0) for each in (label, value, rest) if (text := self._text(each))]
        text = self._text(value)
        if text and len(text) < 40 and not text[0].islower() and states_a_trait(cells):
            first = self._pieces[value.start]
            colon = "" if cells[0].text.endswith(":") or text.startswith(":") else ":"
            first.before = colon if first.text[0] in " :" else f"{colon} "

    def _phrase_at(self, start: int) -> range:
        """The pieces from here to the end of their line, or to the next element beside them."""
        end = start + 1
        for piece in self._pieces[end : end + 20]:
            if piece.before or (piece.if_apart == "\n" and self._pieces[end - 1].text != " "):
                break
            end += 1
        return range(start, end)

    def _text(self, positions: range) -> str:
        """The start of a stretch, which is enough to tell a label or to name a heading."""
        pieces = self._pieces[positions.start : min(positions.stop, positions.start + 200)]
        return "".join(piece.before + piece.text[:200] for piece in pieces).strip()

    def finish(
        self, locate: Callable[[int], tuple[int, int]] | None = None
    ) -> tuple[Document, Origins]:
        """`locate` gives the line and the column of an offset in the source."""
        self.separate("\n")
        for positions in dict.fromkeys(self._labels):
            self._link_label(positions)
        texts: list[str] = []
        anchors, sections, origins = [Anchor(0)], [], Origins()
        length, recent = 0, ""
        for position, piece in enumerate(self._pieces):
            before = piece.before
            if piece.if_apart and not before and not is_one_word(recent, piece.text):
                before = piece.if_apart
            start = length + len(before)
            # A column's heading that is repeated before a cell stands in that cell.
            label = start - len(before.rpartition("\n")[2]) if "\n" in before else start
            if position in self._sections:
                sections.append(Section(label, *self._sections[position]))
            if piece.source:
                origins.append(Origin(start, start + len(piece.text), *piece.source, piece.node))
            if locate and piece.source and piece.text != " ":
                line, column = locate(piece.source[0])
                if label < start:
                    anchors.append(Anchor(label, line))
                anchors.append(Anchor(start, line, column))
            texts += (before, piece.text)
            length, recent = start + len(piece.text), (recent + before + piece.text[-40:])[-40:]
        document = Document.model_construct(
            text="".join(texts),
            gaps=list(dict.fromkeys(self.gaps)),
            anchors=anchors,
            sections=sections,
        )
        return document, origins

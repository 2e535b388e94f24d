"""Makes paragraphs of a PDF page's lines: columns are kept apart and wrapped lines mended."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median_low
from typing import Literal, NamedTuple

from fairsense.documents.labels import names_a_trait
from fairsense.documents.pdf.rows import Word, mended
from fairsense.documents.words import is_suspended, keeps_hyphen

_MARKER = re.compile(r"[•▪●◦■‣·*–\ue000-\uf8ff-]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]")
_CLOSED = re.compile(r"[.!?:][\"'”’)\]]?$")
_HYPHENATED = re.compile(r"\w[-‐\xad]$")
_RECENT = 12
"""How many columns may be drawn side by side, line by line."""
_MARGIN = 0.15


class Line:
    """Words that follow each other within one column."""

    def __init__(self, words: list[Word], has_neighbour: bool) -> None:
        self.words, self.has_neighbour = words, has_neighbour
        self.text = " ".join(word.text for word in words)
        self.left = min(words[0].left, words[-1].left)
        self.right = max(words[0].right, words[-1].right)
        longest = max(words, key=lambda word: len(word.text))
        self.top, self.bottom = longest.top, longest.bottom
        self.height = max(self.bottom - self.top, 1)
        self.is_item = len(words) > 1 and _MARKER.fullmatch(words[0].text) is not None


class Paragraph(NamedTuple):
    text: str
    role: Literal["body", "edge", "aside"] = "body"
    """An `edge` may be a running head or foot. An `aside` is a footnote or a form field."""


def paragraphs(
    rows: Iterable[list[Word]], top: float, bottom: float
) -> Iterator[tuple[Paragraph, list[Word]]]:
    """The paragraphs, with their words, of a page that reaches from `top` down to `bottom`."""
    blocks = _blocks(mended(rows))
    usual = median_low([line.height for block in blocks for line in block] or [0])
    for block in blocks:
        depth = (block[0].top - top) / max(bottom - top, 1)
        words = [word for line in block for word in line.words]
        if len(block) == 1 and not _MARGIN < depth < 1 - _MARGIN:
            yield Paragraph(block[0].text, "edge"), words
        else:
            is_footnote = depth > 0.7 and block[0].height < 0.92 * usual
            yield Paragraph(_text(block), "aside" if is_footnote else "body"), words


def _blocks(rows: Iterable[list[Word]]) -> list[list[Line]]:
    """Stack each line under the one that it follows. Blocks come in the file's own order."""
    lines = [line for row in rows for line in _paired(list(_cut_at_gutters(row)))]
    # Where sentences run on from line to line, the gap is the page's line spacing.
    gaps = [_gap(above, line) for above, line in pairwise(lines) if runs_on(above.text, line.text)]
    spacing = min(median_low(gaps), 1.6) if len(gaps) > 1 else 0
    found: list[list[Line]] = []
    for line in lines:
        above = [block for block in found[-_RECENT:] if _follows(block[-1], line, spacing)]
        if above:
            above[-1].append(line)
        else:
            found.append([line])
    return _restacked(found, spacing)


def _restacked(blocks: list[list[Line]], spacing: float) -> list[list[Line]]:
    """Join the blocks of a sentence whose lines were not drawn from the top down."""
    ordered = sorted(blocks, key=lambda block: block[0].top)
    tops = [block[0].top for block in ordered]
    for block in ordered:
        while block:
            last = block[-1]
            first = bisect_left(tops, last.top + last.height / 2)
            below = (
                each for each in ordered[first : first + _RECENT] if each and each is not block
            )
            rest = next((each for each in below if _follows(last, each[0], spacing)), None)
            if not rest or not runs_on(last.text, rest[0].text):
                break
            block += rest
            rest.clear()
    return [block for block in blocks if block]


def _paired(cells: list[Line]) -> list[Line]:
    """Keep a label such as "Gender" on one line with its value."""
    if len(cells) != 2 or not names_a_trait(cells[0].text) or not _is_level(*cells):
        return cells
    *label, last = cells[0].words
    last = last._replace(text=last.text.rstrip(":") + ":")
    return [Line([*label, last, *cells[1].words], has_neighbour=True)]


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.bottom - other.bottom) < one.height / 2


def _cut_at_gutters(row: list[Word]) -> Iterator[Line]:
    gaps = [after.left - before.right for before, after in pairwise(row)]
    # A justified line stretches all its spaces alike. A gutter is wider than the rest.
    usual = median_low(gaps) if len(gaps) > 1 else 0
    start = 0
    for index, gap in enumerate(gaps, 1):
        before, after = row[index - 1], row[index]
        height = before.bottom - before.top
        wide = gap > max(0.8 * height, min(2.5 * usual, 4 * height))
        is_marker = index == start + 1 and _MARKER.fullmatch(before.text)
        if (wide and not is_marker) or after.top > before.bottom or after.bottom < before.top:
            yield Line(row[start:index], has_neighbour=True)
            start = index
    yield Line(row[start:], has_neighbour=start > 0)


def _follows(above: Line, line: Line, spacing: float) -> bool:
    if min(above.right, line.right) < max(above.left, line.left):
        return False
    if max(above.height, line.height) > 1.3 * min(above.height, line.height):
        return False
    return -0.6 < _gap(above, line) < max(0.7, spacing + 0.2)


def _gap(above: Line, line: Line) -> float:
    return (line.top - above.bottom) / line.height


def runs_on(before: str, after: str) -> bool:
    """Say whether a sentence is plainly unfinished, and the next text finishes it."""
    if _CLOSED.search(before[-2:]) or _MARKER.fullmatch(after[:8].partition(" ")[0]):
        return False
    return after[:1].islower() or bool(_HYPHENATED.search(before[-2:]) and after[:1].isalnum())


def joint(before: str, after: str) -> str:
    """`before`, ended so that `after` can follow it directly in the same sentence."""
    if not _HYPHENATED.search(before[-2:]):
        return before + " "
    if is_suspended(before, after):
        return before + " "
    return before if before[-1] != "\xad" and keeps_hyphen(before, after) else before[:-1]


def _text(block: list[Line]) -> str:
    """A block's text. Only the line ends that its author made are kept."""
    pairs = list(pairwise(block))
    flowing = [runs_on(above.text, line.text) for above, line in pairs]
    is_prose = sum(flowing) > len(pairs) / 3
    pieces = []
    for index, (above, line) in enumerate(pairs):
        width = max(near.right - near.left for near in block[max(index - 2, 0) : index + 3])
        first = line.words[0]
        full = above.right - above.left + first.right - first.left + 3 * line.height > width
        if flowing[index]:
            # A short cell ends where it does, even if the cell below starts in lower case.
            wrapped = full or not above.has_neighbour
        else:
            shouts = above.text.isupper() and line.text.isupper()
            starts_afresh = line.is_item or _CLOSED.search(above.text) or ":" in line.text[:20]
            wrapped = full and (is_prose or shouts or len(above.words) > 4) and not starts_afresh
        pieces.append(joint(above.text, line.text) if wrapped else above.text + "\n")
    return "".join(pieces) + block[-1].text

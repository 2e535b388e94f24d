"""Makes paragraphs of a PDF page's lines: columns are kept apart and wrapped lines mended."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from fairsense.documents.hyphens import keeps_hyphen

_MARKER = re.compile(r"[•▪●◦■‣·*–\ue000-\uf8ff-]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]")
_CLOSED = re.compile(r"[.!?:][\"'”’)\]]?$")
_HYPHENATED = re.compile(r"\w[-‐\xad]$")
_RECENT = 12


class Word(NamedTuple):
    """In points, turned so that the words run left to right and the lines downwards."""

    text: str
    left: float
    right: float
    top: float
    bottom: float


class Line:
    """Words that follow each other within one column."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.text = " ".join(word.text for word in words)
        self.left = min(words[0].left, words[-1].left)
        self.right = max(words[0].right, words[-1].right)
        _, _, _, self.top, self.bottom = max(words, key=lambda word: len(word.text))
        self.height = max(self.bottom - self.top, 1)
        self.is_item = len(words) > 1 and _MARKER.fullmatch(words[0].text) is not None


def blocks(rows: Iterable[list[Word]]) -> list[list[Line]]:
    """Stack each line under the one that it follows. Blocks come in the file's own order."""
    found: list[list[Line]] = []
    for row in rows:
        for line in _cut_at_gutters(row):
            above = [block for block in found[-_RECENT:] if _follows(block[-1], line)]
            if above:
                above[-1].append(line)
            else:
                found.append([line])
    return found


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
            yield Line(row[start:index])
            start = index
    yield Line(row[start:])


def _follows(above: Line, line: Line) -> bool:
    if min(above.right, line.right) < max(above.left, line.left):
        return False
    if max(above.height, line.height) > 1.3 * min(above.height, line.height):
        return False
    gap = (line.top - above.bottom) / line.height
    return -0.6 < gap < (1.8 if runs_on(above.text, line.text) else 0.7)


def runs_on(before: str, after: str) -> bool:
    """Say whether a sentence is plainly unfinished, and the next text finishes it."""
    if _CLOSED.search(before[-2:]) or _MARKER.fullmatch(after[:8].partition(" ")[0]):
        return False
    return after[:1].islower() or bool(_HYPHENATED.search(before[-2:]) and after[:1].isalnum())


def joint(before: str, after: str) -> str:
    """`before`, ended so that `after` can follow it directly in the same sentence."""
    if not _HYPHENATED.search(before[-2:]):
        return before + " "
    if re.match(r"(?:and|or|to)\b", after) and keeps_hyphen(before, after + "x"):
        return before + " "
    return before if before[-1] != "\xad" and keeps_hyphen(before, after) else before[:-1]


def paragraph(block: list[Line]) -> str:
    """A block's text. Only the line ends that its author made are kept."""
    width = max(line.right for line in block) - min(line.left for line in block)
    pieces = []
    for above, line in pairwise(block):
        first = line.words[0]
        full = above.right - above.left + first.right - first.left + 3 * line.height > width
        shouts = above.text.isupper() and line.text.isupper()
        wrapped = full and (len(above.words) > 4 or shouts) and not line.is_item
        wrapped = wrapped and not _CLOSED.search(above.text) and ":" not in line.text[:20]
        joined = wrapped or runs_on(above.text, line.text)
        pieces.append(joint(above.text, line.text) if joined else above.text + "\n")
    return "".join(pieces) + block[-1].text

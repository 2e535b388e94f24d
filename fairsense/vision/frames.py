"""Where a finding's words stand on a picture, line by line."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from fairsense.contracts.bias import BiasType, Box, Finding
from fairsense.documents.model import Anchor, around


class Framed(NamedTuple):
    number: int
    """That of the finding's card."""
    type: BiasType
    boxes: list[Box]


class Marks(NamedTuple):
    """What to draw on a page."""

    frames: list[Framed]
    words: list[Box]
    """All of the page's writing, which no number may cover."""


def marks_on(page: int, findings: Sequence[Finding], anchors: Sequence[Anchor]) -> Marks:
    """An anchor that has a box is one word."""
    words = [anchor for anchor in anchors if anchor.box and (anchor.page or 1) == page]
    starts, frames = [word.start for word in words], []
    for number, finding in enumerate(findings, 1):
        if finding.box and (finding.page or 1) == page:
            first = max(bisect_right(starts, finding.start_char) - 1, 0)
            covered = words[first : bisect_left(starts, finding.end_char)]
            boxes = _lines([word.box for word in covered if word.box]) or [finding.box]
            frames.append(Framed(number, finding.type, boxes))
    return Marks(frames, [word.box for word in words if word.box])


def _lines(words: list[Box]) -> list[Box]:
    if not words:
        return []
    # On a picture that lies on its side, the longest word is taller than it is wide.
    left, top, right, bottom = max(words, key=lambda box: max(box[2] - box[0], box[3] - box[1]))
    across = 0 if bottom - top > right - left else 1
    lines = [[words[0]]]
    for word in words[1:]:
        if not _is_level(lines[-1][-1], word, across):
            lines.append([])
        lines[-1].append(word)
    return [around(line) for line in lines]


def _is_level(one: Box, other: Box, axis: int) -> bool:
    """Whether two words share over half of their height, which lies along this axis."""
    shared = min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis])
    return 2 * shared > min(box[axis + 2] - box[axis] for box in (one, other))

"""Puts lines in reading order, keeps columns apart, and tells wrapped lines from new ones."""

import cmath
import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import attrgetter
from statistics import fmean

from fairsense.contracts.bias import Box
from fairsense.documents.pdf.layout import joint
from fairsense.vision.engines import Line, Word, turned

WRAP, BREAK, PARAGRAPH = " ", "\n", "\n\n"

SAME_DIRECTION = math.cos(math.radians(20))
# Distances are in line heights.
WORD_GAP, GUTTER = 0.8, 1.2
CLOSE, NEAR = 1.6, 2.6

_ACROSS, _DOWN = attrgetter("left", "right"), attrgetter("y")
_CLOSED = re.compile(r"[.!?…。！？][\"'”’)\]]*\Z")
_LIST_ITEM = re.compile(r"[-*–]\s|[•·▪●■✓✔►→]|\w{1,2}[.)]\s")


@dataclass(frozen=True)
class Row:
    """Words that are read in one go, placed as if the picture were level."""

    words: tuple[Word, ...]
    angle: float
    left: float
    right: float
    y: float
    height: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def box(self, word: Word) -> Box:
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        wide = (word.width * cos + word.height * sin) / 2
        high = (word.width * sin + word.height * cos) / 2
        return (
            round(word.x - wide),
            round(word.y - high),
            round(word.x + wide),
            round(word.y + high),
        )


def words_in_order(lines: Sequence[Line]) -> list[tuple[str, str, Box]]:
    """Every word once, as what separates it from the word before, its text and its box."""
    words: list[tuple[str, str, Box]] = []
    for separator, row in _rows(lines):
        if separator == WRAP:
            lead, last, box = words[-1]
            mended = joint(last, row.text)
            words[-1], separator = (lead, mended.rstrip(), box), mended[len(mended.rstrip()) :]
        words += [(" " if n else separator, w.text, row.box(w)) for n, w in enumerate(row.words)]
    return words


def _rows(lines: Sequence[Line]) -> Iterator[tuple[str, Row]]:
    for angle, group in _by_direction([line for line in lines if line.words]):
        pieces = [row for line in group for row in _cut_at_gutters(line, angle)]
        for block in _blocks(list(_in_order(_joined_sideways(pieces)))):
            yield from zip([PARAGRAPH, *_separators(block)], block, strict=True)


def _by_direction(lines: list[Line]) -> Iterator[tuple[float, list[Line]]]:
    """The main body of writing first, then labels and stamps that run another way."""
    while lines:
        longest = max(lines, key=lambda line: len(line.text)).angle
        alike = [math.cos(line.angle - longest) > SAME_DIRECTION for line in lines]
        group = [line for line, same in zip(lines, alike, strict=True) if same]
        lines = [line for line, same in zip(lines, alike, strict=True) if not same]
        yield cmath.phase(sum(cmath.rect(len(each.text) ** 2, each.angle) for each in group)), group


def _cut_at_gutters(line: Line, angle: float) -> Iterator[Row]:
    """An engine may read straight across two columns."""
    pieces = [[line.words[0]]]
    for before, word in pairwise(line.words):
        gap = math.dist((before.x, before.y), (word.x, word.y)) - (before.width + word.width) / 2
        if gap > GUTTER * word.height:
            pieces.append([])
        pieces[-1].append(word)
    for words in pieces:
        centres = [turned(word.x, word.y, -angle) for word in words]
        yield Row(
            words=tuple(words),
            angle=line.angle,
            left=centres[0][0] - words[0].width / 2,
            right=centres[-1][0] + words[-1].width / 2,
            y=fmean(y for _, y in centres),
            height=max(word.height for word in words),
        )


def _joined_sideways(pieces: list[Row]) -> list[Row]:
    """Join the pieces of a line that was found in parts, and a label to its value."""
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda row: row.left):
        beside = [
            index
            for index, row in enumerate(rows)
            if abs(row.y - piece.y) < 0.4 * min(row.height, piece.height)
        ]
        index = max(beside, key=lambda each: rows[each].right, default=None)
        if index is None or not _goes_on(rows[index], piece):
            rows.append(piece)
            continue
        row = rows[index]
        right, height = max(row.right, piece.right), max(row.height, piece.height)
        rows[index] = Row(row.words + piece.words, row.angle, row.left, right, row.y, height)
    return rows


def _goes_on(row: Row, piece: Row) -> bool:
    if row.text.endswith(":") and len(row.words) <= 3 and not piece.text.endswith(":"):
        return True
    lower, higher = sorted((row.height, piece.height))
    letter = min((each.right - each.left) / len(each.text) for each in (row, piece))
    return higher < 2 * lower and piece.left - row.right < max(WORD_GAP * lower, 2 * letter)


def _in_order(rows: list[Row]) -> Iterator[Row]:
    """Cut the page into columns where a gutter runs right down it, and else into bands."""
    parts = _columns(rows)
    if len(parts) == 1:
        parts = _bands(rows)
    if len(parts) == 1:
        yield from sorted(rows, key=lambda row: (row.y, row.left))
        return
    for part in parts:
        yield from _in_order(part)


def _bands(rows: list[Row]) -> list[list[Row]]:
    """Stretches of the page, top to bottom, none of which cuts through a set of columns."""
    bands = _clusters(rows, lambda row: (row.y - row.height / 4, row.y + row.height / 4))
    # The narrowest gaps close first, so that a heading cannot claim the top of a column.
    cuts = sorted(range(1, len(bands)), key=lambda n: bands[n][0].y - bands[n - 1][-1].y)
    edges = list(range(len(bands) + 1))

    def stretch(index: int) -> list[Row]:
        return list(chain(*bands[edges[index] : edges[index + 1]]))

    for cut in cuts * 2:
        index = bisect_left(edges, cut)
        if edges[index] == cut and _belong_together(stretch(index - 1), stretch(index)):
            del edges[index]
    return [stretch(index) for index in range(len(edges) - 1)]


def _belong_together(above: list[Row], below: list[Row]) -> bool:
    """As one paragraph, or as columns that go on past a gap, even where their gaps line up."""
    upper, lower, both = (len(_clusters(rows, _ACROSS)) for rows in (above, below, above + below))
    if upper == lower == both == 1:
        return _same_block(above[-1], below[0])
    last, first = max(above, key=_DOWN), min(below, key=_DOWN)
    if min(upper, lower) == 1 and first.y - last.y > NEAR * max(last.height, first.height):
        return False  # a heading or a footer, however short
    return 1 < both <= max(upper, lower, 2)


def _columns(rows: list[Row]) -> list[list[Row]]:
    """Rows that stand side by side. Rows that merely step across the page are one column."""
    columns = _clusters(rows, _ACROSS)
    bottom = min(max(row.y + row.height / 2 for row in column) for column in columns)
    top = max(min(row.y - row.height / 2 for row in column) for column in columns)
    return [rows] if len(columns) == 2 and top > bottom else columns


def _clusters(rows: list[Row], extent: Callable[[Row], tuple[float, float]]) -> list[list[Row]]:
    clusters: list[list[Row]] = []
    reach = -math.inf
    for row in sorted(rows, key=extent):
        start, end = extent(row)
        if start > reach:
            clusters.append([])
        clusters[-1].append(row)
        reach = max(reach, end)
    return clusters


def _blocks(rows: list[Row]) -> list[list[Row]]:
    blocks = [rows[:1]]
    for above, row in pairwise(rows):
        if not _same_block(above, row):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _same_block(above: Row, row: Row) -> bool:
    lower, higher = sorted((above.height, row.height))
    step = (row.y - above.y) / fmean((lower, higher))
    unfinished = not _CLOSED.search(above.text)
    if step < 0.3:
        # A sentence that runs on from the foot of one column to the head of the next.
        flows = unfinished and above.text[-1].islower() and row.text[0].islower()
        return flows and step < -1 and higher < 1.3 * lower and len(above.words) >= 3
    if min(above.right, row.right) + higher < max(above.left, row.left):
        return False
    if unfinished and row.text[0].islower():
        return step < NEAR
    # Posters set the words of one phrase in different sizes.
    display = unfinished and _shouts(above, row) and min(len(above.words), len(row.words)) == 1
    return step < CLOSE and (higher < 1.45 * lower or display)


def _separators(block: list[Row]) -> Iterator[str]:
    width = max(row.right - row.left for row in block)
    prose = any(_CLOSED.search(row.text) or row.text[0].islower() for row in block[1:])
    for above, row in pairwise(block):
        full = above.right - above.left + row.words[0].width + row.height > 0.9 * width
        if _LIST_ITEM.match(row.text):
            yield BREAK
        elif row.text[0].islower() or above.text[-1] in ",-&":
            yield WRAP
        elif _CLOSED.search(above.text) or ":" in row.text:
            yield BREAK
        else:
            # A capital may begin a new item or carry on a sentence.
            stray = min(len(above.words), len(row.words)) == 1 and len(block) == 2
            yield WRAP if _shouts(above, row) or stray or (full and prose) else BREAK


def _shouts(*rows: Row) -> bool:
    """In capitals or in title case, where a capital does not mark the start of a sentence."""
    return not any(len(w.text) > 3 and w.text.islower() for row in rows for w in row.words)

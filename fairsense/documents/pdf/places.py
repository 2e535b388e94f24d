"""Finds where spans of a PDF's text are drawn. Call this in a child process."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from operator import attrgetter
from typing import NamedTuple

import pypdfium2 as pdfium

from fairsense.documents.model import Document, Span, around
from fairsense.documents.pdf.objects import Bounds, opened
from fairsense.documents.pdf.reader import page_paragraphs
from fairsense.documents.pdf.rows import Word
from fairsense.documents.pdf.text import TextLayer

_HYPHENS = "-‐\xad"
_START = attrgetter("start")


class Rectangle(NamedTuple):
    """In the page's own coordinates, as an annotation needs them. Pages count from 1."""

    page: int
    left: float
    bottom: float
    right: float
    top: float


def rectangles(data: bytes, document: Document, spans: Sequence[Span]) -> list[list[Rectangle]]:
    """For each span, a rectangle for each of its lines. OCR's text and form fields have none."""
    anchors = document.anchors
    wanted: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, (start, end) in enumerate(spans):
        first = max(bisect_right(anchors, start, key=_START) - 1, 0)
        for index in range(first, bisect_left(anchors, end, key=_START)):
            if page := anchors[index].page:
                wanted[page].append((number, index))
    on_page: defaultdict[int | None, list[int]] = defaultdict(list)
    for index, anchor in enumerate(anchors):
        if anchor.source == "text":
            on_page[anchor.page].append(index)

    found: list[list[Rectangle]] = [[] for _ in spans]
    with opened(data) as pdf:
        for page_number in sorted(wanted):
            with closing(pdf[page_number - 1]) as page:
                layer = TextLayer(page)
                characters = _characters(page, layer, document, on_page[page_number])
                for number, index in wanted[page_number]:
                    start, end = (max(at - anchors[index].start, 0) for at in spans[number])
                    drawn = [each for each in characters.get(index, [])[start:end] if each >= 0]
                    boxes = _lines([layer.box(each) for each in drawn])
                    found[number] += (Rectangle(page_number, *box) for box in boxes)
    return found


def _characters(
    page: pdfium.PdfPage, layer: TextLayer, document: Document, anchors: list[int]
) -> dict[int, list[int]]:
    """For each anchor, which begins a paragraph, the layer's index of each of its characters."""
    drawn: defaultdict[str, list[list[int]]] = defaultdict(list)
    for paragraph, words in page_paragraphs(page, layer):
        drawn[_plain(paragraph.text)].append(_aligned(paragraph.text, words))
    found = {}
    for index in anchors:
        following = document.anchors[index + 1 : index + 2]
        text = document.text[
            document.anchors[index].start : following[0].start if following else None
        ]
        if alike := drawn[_plain(text)]:
            found[index] = alike.pop(0)
    return found


def _plain(paragraph: str) -> str:
    """A paragraph that runs on into the next may have lost its last hyphen."""
    return paragraph.rstrip().rstrip(_HYPHENS)


def _aligned(text: str, words: list[Word]) -> list[int]:
    indexes, at = [-1] * len(text), 0
    for word in words:
        stem = word.text.rstrip(_HYPHENS) or word.text
        if (start := text.find(stem, at)) >= 0:
            at = start + len(stem)
            # A ligature is one character of the layer, and several of the text.
            ratio = len(word.characters) / len(word.text)
            indexes[start:at] = (word.characters[int((n + 0.5) * ratio)] for n in range(len(stem)))
    return indexes


def _lines(boxes: list[Bounds]) -> Iterator[Bounds]:
    """Unite the boxes of characters that follow each other on a line, whichever way it runs."""
    start = 0
    for end in range(1, len(boxes) + 1):
        if end == len(boxes) or not _are_in_line(boxes[end - 1], boxes[end]):
            yield around(boxes[start:end])
            start = end


def _are_in_line(one: Bounds, other: Bounds) -> bool:
    left, bottom, right, top = (abs(a - b) < 1 for a, b in zip(one, other, strict=True))
    return (bottom and top) or (left and right)

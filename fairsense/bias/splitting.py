"""Splits text into sentences and into parts. Everything is a (start, end) span of the text."""

import re
import zlib
from collections.abc import Iterator
from itertools import pairwise

from fairsense.bias.words import FUNCTION_WORDS
from fairsense.documents.model import Span

_CLOSERS = "[\"'”’)\\]]{0,3}"
_BOUNDARY = re.compile(
    rf"[.!?…]{_CLOSERS}(?=\s)|[。！？]{_CLOSERS}|[\r\n\f\u2028\u2029]\s*"
    r"|[a-z](?=(?:He|She) [a-z])"
)
_ABBREVIATION = re.compile(
    r"(?<![\w'’-])(?:(?i:mrs?|ms|dr|prof|sr|jr|st|vs|approx|incl|dept|e\.g|i\.e)|[A-HJ-Z])\.\Z"
)
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\f\u2029]")
_LIST_ITEM = re.compile(r"[-*•–·▪]\s|\w{1,3}[.)]\s")
_LOWER_NEXT = re.compile(r"[ \t]+[a-z\d]")
_SHORT_FORM = re.compile(r"(?:\b(?i:etc|max|min|yrs?|nos?)|\w\.\w|\.\.)\.\Z")
_OPEN_END = re.compile(r"(?:,|\b(?:a|an|the|of|to|for|with|from|and|or|no|not|than))[ \t]*\Z")
_JOINT = re.compile(
    r"\b(?P<word>[a-z\d]+) (?=[A-Z])"
    r"|[a-z\d)](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})|[a-z]{3}(?=\d)|[•·*]|\w(?=-\s)"
)
_WRAP_WIDTH = 45
# A cut is chosen among the last this many characters of a part. With fewer to choose among, an
# edit would move many of the later cuts.
_ENOUGH_CHOICE = 2400
_BREAKS = (re.compile(r".*[\n;:]\s*", re.S), re.compile(r".*,\s+", re.S), re.compile(r".*\s", re.S))


def sentences(text: str, longest: int = 1000) -> list[Span]:
    """Sentences, headings and list items, without their outer white space.

    A hard-wrapped line stays with its sentence. Anything over `longest` is cut between words.
    """
    spans: list[Span] = []
    start = line = 0
    for match in _BOUNDARY.finditer(text):
        if _ends_sentence(text, match, line):
            spans += _trimmed(text, start, match.end(), longest)
            start = match.end()
        if match[0][0].isspace():
            line = match.end()
    return [*spans, *_trimmed(text, start, len(text), longest)]


def _ends_sentence(text: str, match: re.Match[str], line: int) -> bool:
    start, end = match.span()
    before = max(0, start - 12)
    if not match[0][0].isspace():
        if _ABBREVIATION.search(text, before, end):
            return False
        return not (_SHORT_FORM.search(text, before, end) and _LOWER_NEXT.match(text, end))
    if _BLANK_LINE.search(match[0]) or _LIST_ITEM.match(text, end):
        return True
    goes_on = text[end : end + 1].islower()
    return not (_OPEN_END.search(text, before, start) or (goes_on and start - line >= _WRAP_WIDTH))


def _trimmed(text: str, start: int, end: int, longest: int) -> Iterator[Span]:
    while start < end:
        stop = end
        if end - start > longest:
            cuts = (each.match(text, start + longest // 2, start + longest) for each in _BREAKS)
            stop = next((cut.end() for cut in cuts if cut), start + longest)
        stretch = text[start:stop]
        if words := stretch.strip():
            first = stop - len(stretch.lstrip())
            yield first, first + len(words)
        start = stop


def split(text: str, size: int) -> list[Span]:
    """Cover the whole text with parts of at most `size`, ending at paragraphs or sentences.

    Where a part ends depends on the words there rather than on the distance from the start, so
    after an edit the later parts soon come out as before, and their cached analyses still apply.
    The last two parts are about equal, since parts run side by side and the longer takes longer.
    """
    spans = sentences(text, max(size // 2, 1)) if len(text) > size else []
    parts: list[Span] = []
    start = index = 0
    while (left := len(text) - start) > size:
        shortest, longest = max(0.6 * size, size - _ENOUGH_CHOICE), float(size)
        if left <= 2 * size:
            shortest, longest = max(0.45 * left, left - size), 0.55 * left
        choices = []
        while index + 1 < len(spans) and (cut := spans[index + 1][0]) <= start + size:
            first, last = spans[index]
            off = max(shortest - (cut - start), cut - start - longest, 0)
            paragraph = _BLANK_LINE.search(text, last, cut) is not None
            words = zlib.crc32(text[first:last].encode(errors="replace"))
            if cut > start:
                choices.append((-off, paragraph, words, cut, index))
            index += 1
        *_, end, index = max(choices, default=(start + size, index))
        parts.append((start, end))
        start = end
    return [*parts, (start, len(text))] if text else []


def lost_lines(sentence: str) -> list[Span]:
    """The sentence cut wherever a scraper may have run two lines together, as in "skillsAge 25"."""
    joints = [it.end() for it in _JOINT.finditer(sentence) if it["word"] not in FUNCTION_WORDS]
    return list(pairwise([0, *joints, len(sentence)]))

"""Tells a finding by its words and its sentence, which stay the same when lines move."""

import hashlib
import re
from collections import Counter
from typing import NamedTuple

from fairsense.contracts.base import Mark
from fairsense.contracts.runs import Response

_NEAR = 150
# A line that goes on in lower case has only been wrapped.
_SENTENCE_BREAK = re.compile(r"[.!?]\s|\n(?![ \t]*[a-z])")


class Fingerprint(NamedTuple):
    type: str
    quote: str
    sentence: str


def _sentence_around(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """Where a span's sentence starts, and where its full stop stands. A long one is cut."""
    start, end = span
    first = max(start - _NEAR, 0)
    breaks = [each.end() for each in _SENTENCE_BREAK.finditer(text, first, start + 1)]
    following = _SENTENCE_BREAK.search(text, end - 1, end + _NEAR)
    return (
        max((at for at in breaks if at <= start), default=first),
        following.start() if following else end + _NEAR,
    )


def rest_of_sentence(text: str, span: tuple[int, int]) -> tuple[str, str]:
    """What stands before a span and after it. A long sentence is cut between words."""
    first, last = _sentence_around(text, span)
    before, after = text[first : span[0]], text[span[1] : last + 1]
    if first and len(before) >= _NEAR:
        before = f"…{before.split(' ', 1)[-1]}"
    if len(after) > _NEAR:
        after = f"{after.rsplit(' ', 1)[0]}…"
    return before, after.rstrip()


def fingerprint(mark: Mark, response: Response) -> Fingerprint:
    text = response.result.get("text") if response.result else None
    sentence = ""
    if mark.span and isinstance(text, str):
        first, last = _sentence_around(text, mark.span)
        sentence = text[first:last].rstrip(".!?")
    return Fingerprint(mark.type, " ".join(mark.quote.split()), " ".join(sentence.split()))


class Digests:
    """Gives each finding of a report a short name that it keeps from one run to the next."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def of(self, file: str, rule: str, found: Fingerprint) -> str:
        digest = hashlib.sha256(ascii((file, rule, *found)).encode()).hexdigest()[:20]
        self._seen[digest] += 1
        return f"{digest}:{self._seen[digest]}"

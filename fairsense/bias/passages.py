"""Cuts a long text into passages, so that each finding can stand beside its own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from fairsense.contracts.bias import Finding
from fairsense.reports.highlight import stretches

LENGTH, REACH, FINDINGS = 1500, 1000, 4
PAGE_FINDINGS = 5000
_BREAKS = (re.compile(r"\n\s*"), re.compile(r"[.!?]\s+|[。！？]"), re.compile(r"\s+"))


@dataclass
class Passage:
    stretches: list[tuple[str, int]] = field(default_factory=list)
    """The words in order, each stretch with its finding's number, or 0."""
    numbers: list[int] = field(default_factory=list)
    """The findings to show beside it, numbered from 1."""
    length: int = 0
    starts_caption: bool = False
    """From here on the words are a model's, about a picture."""

    @property
    def room(self) -> int:
        """How many more characters it takes. With many cards it ends early, to stay near them."""
        return max(LENGTH - self.length, 0) if len(self.numbers) < FINDINGS else 0

    def add(self, words: str, number: int = 0) -> None:
        if words:
            self.stretches.append((words, number))
            self.length += len(words)
        if number:
            self.numbers.append(number)


def passages(text: str, findings: Sequence[Finding], caption: str | None = None) -> list[Passage]:
    """All of the text and every finding, each once. No finding's words are cut in two."""
    caption_start = len(text) - len(caption) if caption and text.endswith(caption) else None
    unplaced = {id(finding): number for number, finding in enumerate(findings, 1)}
    made, at = [Passage()], 0
    for words, finding in stretches(text, findings):
        end = at + len(words)
        if caption_start is not None and end > caption_start:
            if not finding:
                made[-1].add(text[at:caption_start].rstrip())
                at = max(at, caption_start)
            if made[-1].length:
                made.append(Passage())
            made[-1].starts_caption, caption_start = True, None
        while not finding and (cut := _break(text, at + made[-1].room, end)):
            made[-1].add(text[at:cut])
            made.append(Passage())
            at = cut
        made[-1].add(text[at:end], unplaced.pop(id(finding)) if finding else 0)
        at = end
    made[0].numbers += unplaced.values()
    return made


def page_end(parts: Sequence[Passage], start: int) -> int:
    """Where a web page that starts at this passage stops, to keep its cards to a few thousand."""
    counts = accumulate(len(part.numbers) for part in parts[start:])
    over = (index for index, count in enumerate(counts, start + 1) if count >= PAGE_FINDINGS)
    return next(over, len(parts))


def _break(text: str, start: int, end: int) -> int | None:
    """The best place to cut soon after `start`, if it comes by `end`. A short text stays whole."""
    if start >= end or len(text) < 2 * LENGTH:
        return None
    found = next(filter(None, (each.search(text, start, start + REACH) for each in _BREAKS)), None)
    cut = found.end() if found else start + REACH
    return cut if cut <= end and cut < len(text) else None

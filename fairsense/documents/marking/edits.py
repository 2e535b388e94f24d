"""Changes and notes on the text that was read from a file, and where they fall in that file."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fairsense.documents.model import Span
from fairsense.documents.origins import Origin

AUTHOR = "FairSense"


class Edit(NamedTuple):
    """Puts `new` in place of `text[start:end]`."""

    start: int
    end: int
    new: str


class Note(NamedTuple):
    """A comment on `text[start:end]`."""

    start: int
    end: int
    text: str


class Markable(Protocol):
    """A file that has been opened to be marked."""

    text: str
    """The text that was read from it, in which edits and notes count."""

    def unsafe(self, edits: Sequence[Edit]) -> list[Edit]:
        """Those of the edits that the file cannot take without harm."""

    def marked(self, edits: Sequence[Edit], notes: Sequence[Note]) -> bytes:
        """The file with these safe edits and these notes, as far as its format holds them."""


def reaches(edit: Edit) -> list[Span]:
    """The stretches whose origins an edit can use, the best first.

    An insertion has no text of its own, so it goes by the character before or after it.
    """
    start, end, _ = edit
    return [(start, end)] if start < end else [(max(start - 1, 0), end), (start, end + 1)]


def can_replace(text: str, edit: Edit, origins: Sequence[Origin]) -> bool:
    """Whether these origins, from one of the edit's reaches, are all that it changes."""
    start, end, _ = edit
    if not origins:
        return False
    if start == end:
        return end in (origins[0].start, origins[0].end)
    if origins[0].start < start or origins[-1].end > end:
        return False
    # What the reader made up cannot be changed, but a line's end goes when all of the line does.
    ends = [start, *(each.end for each in origins)]
    starts = [*(each.start for each in origins), end]
    made_up = "".join(text[a:b] for a, b in zip(ends, starts, strict=True))
    return not made_up or (not made_up.strip("\n") and takes_lines(text, edit))


def takes_lines(text: str, edit: Edit) -> bool:
    """Whether an edit deletes whole lines."""
    ends = (edit.start, edit.end)
    return not edit.new and all(
        at in (0, len(text)) or "\n" in text[at - 1 : at + 1] for at in ends
    )


def closest(text: str, edit: Edit, origins: Sequence[Origin]) -> Origin:
    """The origin whose formatting the new words take: one that starts alike, or the longest."""

    def likeness(origin: Origin) -> tuple[bool, int]:
        old = text[origin.start : origin.end].strip()
        return old[:1].lower() == edit.new.strip()[:1].lower(), len(old)

    return max(origins, key=likeness)

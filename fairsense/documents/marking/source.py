"""Makes edits in a file that people edit as text: plain text, Markdown, HTML and the like."""

import html
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from fairsense.documents.formats import Format
from fairsense.documents.marking.diff import Splice, byte_splices
from fairsense.documents.marking.edits import (
    Edit,
    Note,
    can_replace,
    closest,
    reaches,
    takes_lines,
)
from fairsense.documents.marking.markup import breaks_markup, tidied
from fairsense.documents.markup.reader import read_source
from fairsense.documents.model import edited, line_starts
from fairsense.documents.origins import Origin
from fairsense.documents.text import decode, encoding_of

_BYTE_ORDER_MARK = "\ufeff"
_BOTH_ORDERS = re.compile(r"utf-(?:16|32)", re.I)


class SourceFile:
    def __init__(self, data: bytes, format: Format) -> None:
        self._data, self._format = data, format
        self._source = decode(data)
        self._read = read_source(self._source, format)
        self.text = self._read.document.text
        self._is_plain = format is Format.TEXT and not self._read.is_html
        exact = _exact_encoding(data, self._source)
        self._codec, self._opening = exact or ("utf-8", "")
        self._is_exact = exact is not None
        """Encoding the text gives the same bytes again, so saving it damages nothing."""

    def unsafe(self, edits: Sequence[Edit]) -> list[Edit]:
        refused = [edit for edit in edits if not self._fits(edit)]
        return refused if refused or self._is_plain or not edits else self._misread(edits)

    def first_misfit(self, edits: Sequence[Edit]) -> Edit | None:
        """An edit after which the file would not have the words that are meant, if any."""
        if refused := [edit for edit in edits if not self._fits(edit)]:
            return refused[0]
        if self._is_plain or not edits:
            return None
        if self._read_after(edits).split() == edited(self.text, edits).split():
            return None
        return (self._misread(edits) or edits)[0]

    def marked(self, edits: Sequence[Edit], notes: Sequence[Note] = ()) -> bytes:
        if not edits:
            return self._data
        return (self._opening + edited(self._source, self._changes(edits))).encode(self._codec)

    def splices(self, edits: Sequence[Edit]) -> list[Splice]:
        """The same edits, as changes to the file's bytes."""
        return list(byte_splices(self._source, self._changes(edits), self._codec, self._opening))

    def _changes(self, edits: Sequence[Edit]) -> list[Edit]:
        """The same edits, as edits of the source."""
        changes = [change for edit in edits for change in self._pieces(edit)]
        # Alt text and titles are read after their paragraph, so the orders differ.
        changes.sort(key=lambda change: (change.start, change.end))
        return changes if self._is_plain else tidied(self._source, changes, self._format)

    def _pieces(self, edit: Edit) -> Iterator[Edit]:
        origins = self._origins(edit)
        new = html.escape(edit.new, quote=False) if self._read.is_html else edit.new
        holder = closest(self.text, edit, origins)
        if edit.start == edit.end:
            at = holder.source_end if holder.end == edit.end else holder.source_start
            yield Edit(at, at, new)
            return
        for origin in origins:
            yield Edit(origin.source_start, origin.source_end, new if origin is holder else "")

    def _origins(self, edit: Edit) -> list[Origin]:
        """A deleted word can take the space on either side. The one with no markup between wins."""
        start, end, new = edit
        options = [edit]
        if not new and self.text[start - 1 : start] == self.text[end - 1] == " ":
            options.append(Edit(start - 1, end - 1, ""))
        if not new and self.text[start] == self.text[end : end + 1] == " ":
            options.append(Edit(start + 1, end + 1, ""))
        found = [(it, self._read.origins.within(*span)) for it in options for span in reaches(it)]
        usable = [origins for it, origins in found if can_replace(self.text, it, origins)]
        return min(usable, key=_markup_within, default=[])

    def _fits(self, edit: Edit) -> bool:
        if edit.new.encode(self._codec, "ignore").decode(self._codec) != edit.new:
            return False
        if not (self._is_exact and self._origins(edit)):
            return False
        return self._is_plain or not any(
            breaks_markup(self._source, change, self._format) for change in self._pieces(edit)
        )

    def _read_after(self, edits: Sequence[Edit]) -> str:
        return read_source(edited(self._source, self._changes(edits)), self._format).document.text

    def _misread(self, edits: Sequence[Edit]) -> list[Edit]:
        """The edits in paragraphs that would not read as meant, as when emphasis is left open."""
        meant = edited(self.text, edits)
        starts = line_starts(meant)
        lines = [_spaced(meant[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]
        wanted = Counter(filter(None, lines))
        found = Counter(filter(None, map(_spaced, self._read_after(edits).split("\n"))))
        missing = wanted - found
        misread, shift = [], 0
        for edit in edits:
            if lines[bisect_right(starts, edit.start + shift) - 1] in missing:
                misread.append(edit)
            shift += len(edit.new) - (edit.end - edit.start)
        if misread or not found - wanted:
            return misread
        # Every paragraph reads as meant, but something is left of one that was deleted.
        return [edit for edit in edits if takes_lines(self.text, edit)]


def _spaced(line: str) -> str:
    return " ".join(line.split())


def _markup_within(origins: list[Origin]) -> int:
    length = sum(origin.source_end - origin.source_start for origin in origins)
    return origins[-1].source_end - origins[0].source_start - length


def _exact_encoding(data: bytes, source: str) -> tuple[str, str] | None:
    """The codec and the byte order mark that give the same bytes again. Damaged text has none."""
    found = encoding_of(data)
    codecs = [f"{found}-le", f"{found}-be"] if _BOTH_ORDERS.fullmatch(found) else [found]
    for codec in ("utf-8", *codecs):
        for opening in ("", _BYTE_ORDER_MARK):
            if (opening + source).encode(codec, "replace") == data:
                return codec, opening
    return None

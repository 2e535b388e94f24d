"""Reads the prose of an HTML page, and keeps each word's line and column."""

import re
from bisect import bisect_right
from html import unescape
from html.parser import HTMLParser

from fairsense.documents.limits import check_length
from fairsense.documents.model import Builder, Document
from fairsense.documents.text import with_unix_line_ends

CODE = "[code]"
"""Stands for inline code, so that the words on either side do not read as one phrase."""

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|details|dialog|div|d[dlt]|fieldset"
    "|fig(?:caption|ure)|footer|form|h[1-6r]|head(?:er)?|legend|li|main|nav|[ou]l|option|p|pre"
    "|section|summary|table|text|textarea|title|tr"
)
_LINE = ("br", "td", "th", "button", "label", "select")
_INLINE_CODE = ("code", "kbd", "samp", "tt", "var")
_UNSEEN = ("script", "style", "math", "xml")
_SHOWN_ATTRIBUTES = ("alt", "title", "aria-label", "placeholder")
_ATTRIBUTE = re.compile(r"""([^\s/=>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
# An entity, white space that collapses, or a character that is never drawn.
_SPECIAL = re.compile(r"(&#?\w{1,32};?)|(\s{2,}|[^\S ])|[\xad\u200b\u2060\ufeff]")
_UNDRAWN = dict.fromkeys(map(ord, "\xad\u200b\u2060\ufeff"))
_CODE_SIGN = re.compile(r"[{}=<>_\\|`]|\w\(|;$|^\s*(?:[$#] |//)", re.M)
_RULE = re.compile(r"[=_]{3,}")
_OPENING = re.compile(r"^[ \t]*(?:[-*•] )?[A-Z][a-z]+ [a-z]+(?![^\s.,!?])", re.M)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_NOTE_MARK = re.compile(r"(?:<[^<>]*>){1,3}\d")


def reads_as_prose(text: str) -> bool:
    """Preformatted text is code, unless it is plainly sentences, such as a pasted advert."""
    words, signs = len(text.split()), len(_CODE_SIGN.findall(_RULE.sub("", text)))
    return signs * 40 < words and bool((words >= 12 and "." in text) or _OPENING.search(text))


class Prose:
    """Collects the words that a reader sees, from stretches of a marked-up source."""

    def __init__(self, source: str) -> None:
        self.source = with_unix_line_ends(source)
        self.line_starts = [0, *(match.end() for match in re.finditer("\n", self.source))]
        self.builder = Builder()
        self.hidden_by: str | None = None
        self.preformatted = False
        self._asides: list[tuple[int, int]] = []

    def put(self, text: str, offset: int) -> None:
        """Add text that begins at this offset of the source, and ends on the same line."""
        if self.hidden_by:
            return
        if text[:1].isspace():
            self.builder.separate(" ")
        line = bisect_right(self.line_starts, offset)
        column = offset + len(text) - len(text.lstrip()) - self.line_starts[line - 1] + 1
        self.builder.add(text.strip(), line=line, column=column)
        if text[-1:].isspace():
            self.builder.separate(" ")
        check_length(self.builder.length)

    def copy(self, start: int, end: int, entities: bool = True) -> None:
        """Add a stretch of the source that holds no tags."""
        for match in _SPECIAL.finditer(self.source, start, end):
            self.put(self.source[start : match.start()], start)
            start = match.end()
            if match[1]:
                text = unescape(match[1]).translate(_UNDRAWN) if entities else match[1]
                self.put(text, match.start())
            elif match[2]:
                breaks = match[2].count("\n") if self.preformatted else 0
                self.builder.separate("\n" * min(breaks, 2) or " ")
        self.put(self.source[start:end], start)

    def aside(self, start: int, end: int) -> None:
        """Keep alt text or a title for the end of the paragraph, so that it splits no phrase."""
        self._asides.append((start, end))

    def end_block(self) -> None:
        # As in a browser, a missing end tag must not hide the rest of the page.
        if self.hidden_by != "pre":
            self.hidden_by = None
        hidden_by, self.hidden_by = self.hidden_by, None
        for start, end in self._asides:
            self.builder.separate("\n\n")
            self.copy(start, end)
        self.builder.separate("\n\n")
        self._asides, self.hidden_by = [], hidden_by

    def add_html(self, start: int, end: int) -> None:
        tags = _Tags(self, start)
        # With no ampersand to see, the parser passes text on whole, at its length in the source.
        tags.feed(self.source[start:end].replace("&", "_").replace("<![", "<!_"))
        # Closing the parser would search on from every "<" that is left, in quadratic time.
        if len(self.source[tags.position() : end].split(None, 3)) > 3:
            line = bisect_right(self.line_starts, tags.position())
            self.builder.gaps.append(
                f"A tag or comment on line {line} is never closed, so what follows was not read."
            )

    def finish(self) -> Document:
        self.end_block()
        return self.builder.build()


class _Tags(HTMLParser):
    def __init__(self, prose: Prose, start: int) -> None:
        super().__init__()
        self._prose, self._start = prose, start
        self._lines_before = bisect_right(prose.line_starts, start) - 1

    def position(self) -> int:
        line, column = self.getpos()
        starts = self._prose.line_starts
        return column + (self._start if line == 1 else starts[self._lines_before + line - 1])

    def handle_data(self, data: str) -> None:
        if not self._prose.hidden_by:
            start = self.position()
            self._prose.copy(start, start + len(data))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        prose = self._prose
        self._break_at(tag)
        if attrs:
            self._keep_attributes(tag, {name: value or "" for name, value in attrs})
        if prose.hidden_by:
            return
        if tag == "pre":
            start = self.position() + len(self.get_starttag_text() or "")
            sample = re.split("(?i)</pre", prose.source[start : start + 2000])[0]
            prose.preformatted = reads_as_prose(unescape(_TAG.sub("", sample)))
            prose.hidden_by = None if prose.preformatted else tag
        elif tag in _INLINE_CODE or tag in _UNSEEN:
            if tag in _INLINE_CODE:
                prose.put(CODE, self.position())
            prose.hidden_by = tag
        elif tag == "img" or (tag == "sup" and _NOTE_MARK.match(prose.source, self.position())):
            # A footnote's raised number would hide the word that it follows.
            prose.builder.separate(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._prose.hidden_by:
            self._prose.hidden_by = None
        if tag == "pre":
            self._prose.preformatted = False
        self._break_at(tag)

    def _break_at(self, tag: str) -> None:
        if tag in _LINE:
            self._prose.builder.separate("\n")
        elif _BLOCK.fullmatch(tag):
            # A listing may hold a div for each line, but no paragraph or heading.
            if self._prose.hidden_by == "pre" and tag not in ("div", "tr", "table", "li", "ol"):
                self._prose.hidden_by = None
            self._prose.end_block()

    def _keep_attributes(self, tag: str, values: dict[str, str]) -> None:
        shown = [name for name in _SHOWN_ATTRIBUTES if name in values and tag != "link"]
        about = (values.get("name") or values.get("property") or "").lower()
        if tag == "meta" and about.endswith(("description", "title")):
            shown.append("content")
        if tag == "input" and values.get("type", "").lower() in ("button", "submit"):
            shown.append("value")
        if shown:
            start = self.position()
            end = start + len(self.get_starttag_text() or "")
            for match in _ATTRIBUTE.finditer(self._prose.source, start + 1 + len(tag), end):
                if match[1].lower() in shown and match.lastindex and match.lastindex > 1:
                    self._prose.aside(*match.span(match.lastindex))


def read_html(source: str) -> Document:
    prose = Prose(source)
    prose.add_html(0, len(prose.source))
    return prose.finish()

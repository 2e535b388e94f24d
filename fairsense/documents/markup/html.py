"""Reads the prose of HTML."""

import re
from bisect import bisect_right
from html import unescape
from html.parser import HTMLParser

from fairsense.documents.markup.properties import is_shown
from fairsense.documents.markup.prose import CODE, Prose, Source, reads_as_prose
from fairsense.documents.markup.templates import html_masks

BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|details|dialog|div|d[dlt]|fieldset"
    "|fig(?:caption|ure)|footer|form|h[1-6r]|head(?:er)?|legend|li|main|nav|[ou]l|option|p|pre"
    "|section|summary|table|text|textarea|title|tr"
)
_LINE = ("br", "td", "th", "button", "label", "select")
_LABELS = ("b", "strong", "span", "div")
_INLINE_CODE = ("code", "kbd", "samp", "tt", "var")
_UNSEEN = ("script", "style", "math", "xml")
_SHOWN_ATTRIBUTES = ("alt", "title", "aria-label", "placeholder")
_ATTRIBUTE = re.compile(r"""([^\s/=>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)


class Tables:
    """Follows the cells of HTML's tables and definition lists, whose end tags may be missing."""

    def __init__(self, prose: Prose) -> None:
        self._writer = prose.writer
        self._open: list[list[list[range]]] = []
        self._starts: list[int | None] = []

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def start(self, tag: str) -> None:
        if tag in ("table", "dl") or (tag in ("tr", "dt", "td", "th") and not self._open):
            self._open.append([[]])
            self._starts.append(None)
        if tag in ("tr", "dt", "td", "th", "dd") and self._open:
            self._end_cell()
            if tag in ("tr", "dt"):
                self._open[-1].append([])
            if tag != "tr":
                self._starts[-1] = self._writer.position

    def end(self, tag: str) -> None:
        if tag in ("table", "dl") and self._open:
            self._end_cell()
            self._starts.pop()
            self._writer.link_cells(self._open.pop())
        elif tag in ("td", "th", "dt", "dd") and self._open:
            self._end_cell()

    def close(self) -> None:
        while self._open:
            self.end("table")

    def _end_cell(self) -> None:
        if (start := self._starts[-1]) is not None:
            self._open[-1][-1].append(range(start, self._writer.position))
            self._starts[-1] = None


class Html:
    """Adds stretches of HTML to prose. Markdown has many, and an element may span several."""

    def __init__(self, prose: Prose) -> None:
        self.prose, self.tables = prose, Tables(prose)
        self.lines = prose.lines
        self.last_end_tag = -1
        """The writer's position at the latest end tag."""

    def add(self, start: int, end: int) -> None:
        prose, tags = self.prose, _Tags(self, start)
        # With no ampersand to see, the parser passes text on whole, at its length in the source.
        tags.feed(prose.source[start:end].replace("&", "_").replace("<![", "<!_"))
        # Closing the parser would search on from every "<" that is left, in quadratic time.
        if len(prose.source[tags.position() : end].split(None, 3)) > 3:
            prose.report_unclosed("A tag or comment", tags.position())

    def finish(self) -> Source:
        self.prose.end_block()
        self.tables.close()
        return self.prose.finish()


class _Tags(HTMLParser):
    def __init__(self, html: Html, start: int) -> None:
        super().__init__()
        self._html, self._prose, self._start = html, html.prose, start
        self._lines_before = bisect_right(html.prose.line_starts, start) - 1

    def position(self) -> int:
        line, column = self.getpos()
        starts = self._prose.line_starts
        return column + (self._start if line == 1 else starts[self._lines_before + line - 1])

    def handle_data(self, data: str) -> None:
        start = self.position()
        self._prose.copy(start, start + len(data))

    def handle_comment(self, data: str) -> None:
        start = self.position()
        if self._prose.source.startswith("<!--", start):
            self._prose.comments.append((start, start + len(f"<!--{data}-->")))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        prose, start = self._prose, self.position()
        end = start + len(self.get_starttag_text() or "")
        self._break_at(tag)
        self._html.tables.start(tag)
        if attrs:
            self._keep_attributes(tag, {name: value or "" for name, value in attrs}, start, end)
        if prose.hidden_by:
            return
        # Elements side by side, such as the tags of an advert, are set apart by their styles.
        is_neighbour = self._html.last_end_tag == prose.writer.position
        prose.writer.divide("\n" if is_neighbour else " ")
        if tag == "pre":
            sample = re.split("(?i)</pre", prose.source[end : end + 2000])[0]
            if reads_as_prose(unescape(_TAG.sub("", sample))):
                prose.lines = "kept"
            else:
                prose.hidden_by = tag
        elif tag in _INLINE_CODE or tag in _UNSEEN:
            if tag in _INLINE_CODE:
                prose.put(CODE, start, end)
            prose.hidden_by = tag
        elif tag == "img":
            prose.writer.separate(" ")
        elif tag == "sup":
            prose.writer.raise_text(prose.source[end : end + 10])

    def handle_endtag(self, tag: str) -> None:
        if tag == self._prose.hidden_by:
            self._prose.hidden_by = None
        if tag == "pre":
            self._prose.lines = self._html.lines
        if tag in _LABELS and not self._html.tables.is_open:
            self._prose.writer.note_label()
        self._break_at(tag)
        self._html.tables.end(tag)
        self._html.last_end_tag = self._prose.writer.position
        self._prose.writer.divide()

    def _break_at(self, tag: str) -> None:
        if tag in _LINE:
            self._prose.writer.separate("\n")
        elif BLOCK.fullmatch(tag):
            # A listing may hold a div for each line, but no paragraph or heading.
            if self._prose.hidden_by == "pre" and tag not in ("div", "tr", "table", "li", "ol"):
                self._prose.hidden_by = None
            self._prose.end_block()

    def _keep_attributes(self, tag: str, values: dict[str, str], start: int, end: int) -> None:
        shown = [name for name in _SHOWN_ATTRIBUTES if name in values and tag != "link"]
        about = (values.get("name") or values.get("property") or "").lower()
        if tag == "meta" and about.endswith(("description", "title")):
            shown.append("content")
        if tag == "input" and values.get("type", "").lower() in ("button", "submit"):
            shown.append("value")
        if "-" in tag:
            shown += (name for name, value in values.items() if is_shown(name, value))
        if shown:
            for match in _ATTRIBUTE.finditer(self._prose.source, start + 1 + len(tag), end):
                if match[1].lower() in shown and match.lastindex and match.lastindex > 1:
                    self._prose.aside(*match.span(match.lastindex))


def read_html(source: str) -> Source:
    return read_masked_html(Prose(source, html_masks(source)))


def read_masked_html(prose: Prose) -> Source:
    html = Html(prose)
    html.add(0, len(prose.source))
    read = html.finish()
    read.is_html = True
    return read

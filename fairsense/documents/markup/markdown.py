"""Reads the prose of Markdown and MDX."""

import re
from bisect import bisect_right
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from fairsense.documents.limits import check_length
from fairsense.documents.markup.html import Html
from fairsense.documents.markup.prose import CODE, MASKED, Prose, Source, reads_as_prose
from fairsense.documents.markup.templates import markdown_masks
from fairsense.errors import InputError

_DEEPEST = 100
_DEEPEST_NOTE = 12
_EMBEDDED = re.compile(r";base64,[\w+/=]+")
# What stands above indented prose: a note or a tab, a definition, a footnote, or a tag.
_CONTAINER = re.compile(rf"[ \t>]*(?:!!!|\?\?\?|===[+!]* |:::|: |{MASKED}|<(?!pre|code|/)[a-z])")
_PROSE_FENCE = re.compile(
    r"\{(?:note|tip|hint|important|warning|caution|attention|danger|admonition|seealso|dropdown"
    r"|card|tab-item|tab-set|sidebar|margin|topic|epigraph)\}|ad-"
)
_INLINE_MARKUP = re.compile(r"`[^`\n]+`|\]\([^()\s]*\)|</?[a-z]+>|(?<!\w)_+|_+(?!\w)")
_SPACE = re.compile(r"\s+")
_TABLE_TAGS = ("table", "tr", "th", "td")


def _note_end(state: StateInline, silent: bool) -> bool:
    """A rule that matches nothing. It records where tokens end, which the parser does not."""
    if not silent and state.tokens and not state.pending:
        state.tokens[-1].meta.setdefault("end", state.pos)
    return False


def read_markdown(source: str, is_mdx: bool = False) -> Source:
    # The parser needs some fifty times a file's size in memory, so this cannot wait for it.
    check_length(len(source) - sum(map(len, _EMBEDDED.findall(source))))
    source = source.replace("\0", "\ufffd")
    markdown = _Markdown(Prose(source, markdown_masks(source, is_mdx)), is_mdx)
    markdown.add_blocks(markdown.prose.source)
    return markdown.html.finish()


class _Markdown:
    def __init__(self, prose: Prose, is_mdx: bool) -> None:
        self.prose, self.html = prose, Html(prose)
        self._parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST})
        self._parser.enable(["table", "strikethrough"]).disable("text_join")
        self._parser.inline.ruler.before("text", "note_end", _note_end)
        if is_mdx:
            # In MDX, indenting never makes code.
            self._parser.disable("code")
        self._starts = [*prose.line_starts, len(prose.source)]
        self._links: dict[str, object] = {}
        self._cursor = 0

    def add_blocks(self, text: str, first_line: int = 0, depth: int = 0) -> None:
        """Add Markdown that stands in the source from a line on, less its indentation."""
        prose, above = self.prose, 0
        for token in self._parser.parse(text, self._links):
            if token.level >= _DEEPEST - 1 or depth > _DEEPEST_NOTE:
                raise InputError("The Markdown is nested too deeply. Name it .txt instead.")
            if token.tag in _TABLE_TAGS:
                (self.html.tables.start if token.nesting > 0 else self.html.tables.end)(token.tag)
            if token.map is None:
                continue
            line = first_line + token.map[0]
            start, end = self._starts[line], self._starts[first_line + token.map[1]]
            if token.type == "inline":
                self._add_inline(token, max(self._cursor, start), end)
            elif token.type == "html_block":
                self.html.add(start, end)
            elif token.type == "code_block" and self._is_prose(token, above, line):
                self.add_blocks(token.content, line, depth + 1)
            elif token.type == "fence" and _PROSE_FENCE.match(token.info):
                self.add_blocks(token.content, line + 1, depth + 1)
            elif token.type == "fence" and _hides_prose(token, prose.source[start:end]):
                prose.report_unclosed("The code fence", start)
            above = line
            prose.end_block()

    def _is_prose(self, block: Token, above: int, line: int) -> bool:
        """Say whether an indented block is prose, given the line on which the one above starts."""
        source = self.prose.source
        if any(_CONTAINER.match(source, start) for start in self._starts[above:line]):
            return True
        opening = block.content.partition("\n\n")[0]
        return any(
            reads_as_prose(_INLINE_MARKUP.sub("", each)) for each in (block.content, opening)
        )

    def _add_inline(self, token: Token, cursor: int, end: int) -> None:
        """Add a paragraph, a heading or a cell."""
        # The token's content is the source less each line's markers, and less a cell's escapes.
        inner: list[int] = []
        outer: list[int] = []
        for stretch in re.finditer(r"[^\s|][^\n|]*|\|", token.content):
            cursor = max(self.prose.source.find(stretch[0], cursor, end), cursor)
            inner.append(stretch.start())
            outer.append(cursor)
            cursor += len(stretch[0])
        self._cursor = cursor

        def locate(offset: int) -> int:
            index = max(bisect_right(inner, offset) - 1, 0)
            return outer[index] + offset - inner[index]

        if inner:
            self._add_children(token, locate)

    def _add_children(self, parent: Token, locate: Callable[[int], int]) -> None:
        prose, content, at = self.prose, parent.content, 0
        titles: list[str] = []
        in_address = False
        # A table that lacks its row of dashes is a paragraph to the parser.
        has_rows = "|" in content and all(" | " in line for line in content.split("\n"))
        for token in parent.children or []:
            written = token.markup if token.type == "text_special" else token.content
            start = max(content.find(written, at), at)
            if token.nesting:
                prose.writer.divide()
            if token.type == "link_open":
                titles.append(str(token.attrs.get("title", "")))
                in_address = token.markup == "autolink"
            elif token.type in ("link_close", "image"):
                title = titles.pop() if token.type == "link_close" else token.attrs.get("title", "")
                if token.type == "image":
                    self._add_alt_text(token, locate, max(content.find("![", at), at) + 2)
                found = content.rfind(str(title), at, token.meta.get("end"))
                if title and found >= 0:
                    prose.aside(locate(found), locate(found + len(str(title)) - 1) + 1)
                in_address = False
            elif token.type == "hardbreak" or (token.type == "softbreak" and has_rows):
                prose.writer.separate("\n")
            elif token.type == "softbreak":
                # The break stands for the line's end and for the markers that begin the next line.
                wrap = max(content.find("\n", at), at)
                following = _SPACE.match(content, wrap)
                at = following.end() if following else wrap
                prose.put(" ", locate(wrap), locate(at))
            elif token.type == "code_inline":
                first = locate(max(content.find("`", at), at))
                prose.put(CODE, first, first + 1)
            elif token.type == "html_inline":
                self.html.add(locate(start), locate(start + len(written) - 1) + 1)
            elif token.type == "text_special":
                prose.put(token.content, locate(start), locate(start) + len(written))
            elif token.type == "text" and written and not in_address:
                self._add_text(written, locate, start)
            if token.type in ("text", "text_special", "html_inline"):
                at = start + len(written)
            at = max(at, token.meta.get("end", 0))

    def _add_text(self, text: str, locate: Callable[[int], int], start: int) -> None:
        for piece in re.finditer(r"[^|]+|\|", text):
            first = locate(start + piece.start())
            if self.prose.source.startswith(piece[0], first):
                self.prose.copy(first, first + len(piece[0]), entities=False)
            else:
                # The parser changed the text, so there is no stretch of the source to match it.
                self.prose.put(piece[0].replace(MASKED, ""), first, first)

    def _add_alt_text(self, image: Token, locate: Callable[[int], int], start: int) -> None:
        self.prose.writer.separate("\n")
        self._add_children(image, lambda offset: locate(start + offset))
        self.prose.writer.separate("\n")


def _hides_prose(fence: Token, source: str) -> bool:
    is_closed = source.partition("\n")[2].rstrip().endswith(fence.markup)
    return not is_closed and any(map(reads_as_prose, fence.content.split("\n\n")))

"""Reads the prose of a Markdown file, and keeps each word's line and column."""

import re
from bisect import bisect_right
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from fairsense.documents.html import CODE, Prose, reads_as_prose
from fairsense.documents.limits import check_length
from fairsense.documents.model import Document
from fairsense.errors import InputError

_DEEPEST = 100
_EMBEDDED = re.compile(r";base64,[\w+/=]+")
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w#\"'])(?:.*\n){1,200}?(?:\1|\.\.\.) *\n")
_FRONT_FIELD = re.compile(r"^[\w\"'-]+ *[:=]", re.M)
_FRONT_PROSE = re.compile(
    r"^(?:(?:sub)?title|description|summary|excerpt) *[:=] *(?:[>|][+-]?\n)?(.*(?:\n .*)*)", re.M
)


def _note_end(state: StateInline, silent: bool) -> bool:
    """A rule that matches nothing. It records where tokens end, which the parser does not."""
    if not silent and state.tokens and not state.pending:
        state.tokens[-1].meta.setdefault("end", state.pos)
    return False


def read_markdown(source: str) -> Document:
    # The parser needs some fifty times a file's size in memory, so this cannot wait for it.
    check_length(len(source) - sum(map(len, _EMBEDDED.findall(source))))
    prose = Prose(source.replace("\0", "\ufffd"))
    body = prose.source
    if (front := _FRONT_MATTER.match(body)) and _FRONT_FIELD.search(front[0]):
        for field in _FRONT_PROSE.finditer(front[0]):
            prose.aside(*field.span(1))
        prose.end_block()
        body = "\n" * front[0].count("\n") + body[front.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST})
    parser.enable(["table", "strikethrough"]).disable("text_join")
    parser.inline.ruler.before("text", "note_end", _note_end)
    starts = [*prose.line_starts, len(prose.source)]
    cursor = 0
    for token in parser.parse(body):
        if token.level >= _DEEPEST - 1:
            raise InputError("The Markdown nests lists or quotes too deeply. Name it .txt instead.")
        if token.map is None:
            continue
        start, end = starts[token.map[0]], starts[token.map[1]]
        if token.type == "inline":
            cursor = _add_inline(prose, token, max(cursor, start), end)
        elif token.type == "html_block":
            prose.add_html(start, end)
        elif token.type == "code_block" and reads_as_prose(token.content):
            prose.copy(start, end, entities=False)
        elif token.type == "fence" and _hides_prose(token, prose.source[start:end]):
            prose.builder.gaps.append(
                f"The code fence on line {token.map[0] + 1} is never closed, "
                "so what follows was not read."
            )
        prose.end_block()
    return prose.finish()


def _hides_prose(fence: Token, source: str) -> bool:
    is_closed = source.partition("\n")[2].rstrip().endswith(fence.markup)
    return not is_closed and any(map(reads_as_prose, fence.content.split("\n\n")))


def _add_inline(prose: Prose, token: Token, cursor: int, end: int) -> int:
    """Add a paragraph, a heading or a cell. Returns where it ends in the source."""
    # The token's content is the source less each line's markers, and less a cell's escapes.
    inner: list[int] = []
    outer: list[int] = []
    for stretch in re.finditer(r"[^\s|][^\n|]*|\|", token.content):
        cursor = max(prose.source.find(stretch[0], cursor, end), cursor)
        inner.append(stretch.start())
        outer.append(cursor)
        cursor += len(stretch[0])

    def locate(offset: int) -> int:
        index = max(bisect_right(inner, offset) - 1, 0)
        return outer[index] + offset - inner[index]

    if inner:
        _add_children(prose, token, locate)
    return cursor


def _add_children(prose: Prose, parent: Token, locate: Callable[[int], int]) -> None:
    content, at = parent.content, 0
    titles: list[str] = []
    in_address = False
    for token in parent.children or []:
        written = token.markup if token.type == "text_special" else token.content
        start = max(content.find(written, at), at)
        if token.type == "link_open":
            titles.append(str(token.attrs.get("title", "")))
            in_address = token.markup == "autolink"
        elif token.type in ("link_close", "image"):
            title = titles.pop() if token.type == "link_close" else token.attrs.get("title", "")
            if token.type == "image":
                _add_alt_text(prose, token, locate, max(content.find("![", at), at) + 2)
            found = content.rfind(str(title), at, token.meta.get("end"))
            if title and found >= 0:
                prose.aside(locate(found), locate(found + len(str(title)) - 1) + 1)
            in_address = False
        elif token.type in ("softbreak", "hardbreak"):
            prose.builder.separate(" " if token.type == "softbreak" else "\n")
        elif token.type == "code_inline":
            prose.put(CODE, locate(max(content.find("`", at), at)))
        elif token.type == "html_inline":
            prose.add_html(locate(start), locate(start + len(written) - 1) + 1)
        elif token.type == "text_special":
            prose.put(token.content.replace("\xad", ""), locate(start))
        elif token.type == "text" and written and not in_address:
            for piece in re.finditer(r"[^|]+|\|", written):
                first = locate(start + piece.start())
                if prose.source.startswith(piece[0], first):
                    prose.copy(first, first + len(piece[0]), entities=False)
                else:
                    prose.put(piece[0], first)
        if token.type in ("text", "text_special", "html_inline"):
            at = start + len(written)
        at = max(at, token.meta.get("end", 0))


def _add_alt_text(prose: Prose, image: Token, locate: Callable[[int], int], start: int) -> None:
    prose.builder.separate("\n")
    _add_children(prose, image, lambda offset: locate(start + offset))
    prose.builder.separate("\n")

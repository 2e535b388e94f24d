"""Reads the prose of AsciiDoc. Whatever is not known to be markup or code is read."""

import re
from collections.abc import Iterator

from fairsense.documents.markup.properties import is_shown
from fairsense.documents.markup.prose import CODE, Mask, Source, read_masked, reads_as_prose

_MARKUP = re.compile(
    r"^(?:(?P<comment>(?P<slashes>/{4,}) *\n(?s:.*?)(?:^(?P=slashes) *$|(?P<open_comment>\Z))|//.*)"
    r"|(?P<listing>(?P<fence>-{4,}|\.{4,}|\+{4,}|```)\w* *\n(?s:.*?)(?:^(?P=fence) *$|(?P<open>\Z))"
    r"|\[(?:source|listing|literal|stem)\b.*\n(?![-.+`]{3}|[.\[])(?:.+\n?)+)"
    r"|(?<=\n\n)(?P<indented>[ \t]+(?![-*. \t]).+(?:\n.+)*)"
    r"|(?P<setting>:(?P<name>[\w!-]+): *(?P<value>.*))"
    r"|(?P<line>\[.*\] *$|(?:include|if\w+|endif|toc)::.*"
    r"|(?:[=~^]{2,}|[*_]{4,}|--|\+|\|===+|'''|<<<) *$"
    r"|[=#]{1,6} (?=\S)|\.(?=[^\s.])))"
    r"|(?P<code>``[^`\n]+``|`[^`\n]+`|(?<![\w+])\+{1,3}[^\s+][^+\n]*\+{1,3}(?![\w+])|\{[\w-]+\}"
    r"|\b(?:pass|stem|latexmath|kbd):\w*\[[^\[\]\n]*\]|<<[^<>,\n]+>>)"
    r"|(?P<link>\b(?:(?:https?|link|xref|mailto|image|video|icon|footnote):[^\s\[\]]{0,500}+)"
    r"\[(?P<words>[^\[\]=]*?)(?:,? ?\w+=[^\[\]]*|\^)?\]|<<[^<>,\n]+, ?(?P<title>[^<>\n]+)>>)"
    r"|(?P<inline>\[\[[^\[\]\n]*\]\]|\[[#.][\w.-]+\]|(?<![\w*])[*_#]{1,2}(?=\w)"
    r"|(?<=[^\s*_#])[*_#]{1,2}(?![\w*])|(?<=\w:):(?=\s))"
    r"|(?P<row>^\|)|(?P<cell>\|)",
    re.M,
)
_TITLE = re.compile(r"(?:\A|\n\n|\]\n)(\w.*)\n\Z")
_TEXTS = {"code": CODE, "inline": "", "row": "\n", "cell": "\t"}


def read_asciidoc(source: str) -> Source:
    return read_masked(source, _masks(source), entities=True)


def _masks(source: str) -> Iterator[Mask]:
    at = 0
    while match := _MARKUP.search(source, at):
        if match["fence"] and _underlines_a_title(source, *match.span("fence")):
            at = match.end("fence")
            yield Mask(match.start(), at, "\n\n")
        else:
            at = match.end()
            yield from _masks_of(match)


def _underlines_a_title(source: str, start: int, end: int) -> bool:
    """The older form of a title has a line of its own length under it, which looks like a fence."""
    title = _TITLE.search(source, max(start - 200, 0), start)
    return bool(title and source[start] in "-+" and abs(len(title[1].rstrip()) - (end - start)) < 2)


def _masks_of(match: re.Match[str]) -> Iterator[Mask]:
    start, end = match.span()
    if match["open"] is not None:
        yield Mask(start, end, unclosed="The listing")
    elif match["open_comment"] is not None:
        yield Mask(start, end, is_comment=True, unclosed="The comment")
    elif match["comment"]:
        yield Mask(start, end, is_comment=True)
    elif match["setting"]:
        shown = [match.span("value")] if is_shown(match["name"], match["value"]) else []
        yield Mask(start, end, "\n\n", shown)
    elif match["link"] and match[0].startswith(("footnote", "image")):
        yield Mask(start, end, shown=[match.span("words")])
    elif match["link"]:
        first, last = match.span("title" if match["title"] else "words")
        yield from (Mask(start, first), Mask(last, end))
    elif match.lastgroup in _TEXTS:
        yield Mask(start, end, _TEXTS[match.lastgroup])
    elif not (match["indented"] and reads_as_prose(match[0])):
        yield Mask(start, end, "\n\n")

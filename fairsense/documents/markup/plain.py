"""Reads plain text, such as pasted text or a table's cell, which may turn out to hold HTML."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import chain, pairwise

from fairsense.documents.markup.html import BLOCK, read_masked_html
from fairsense.documents.markup.prose import Lines, Mask, Prose, Source
from fairsense.documents.model import Anchor, Document, edited, line_starts
from fairsense.documents.origins import Origin, Origins

_NAME = (
    rf"(?:{BLOCK.pattern}|a|abbr|b|big|br|button|code|col|colgroup|del|em|font|html|i|iframe|img"
    r"|input|ins|label|link|mark|meta|s|script|select|small|span|strike|strong|style|su[bp]|tbody"
    r"|td|tfoot|th|thead|u|wbr|[a-z]\d?:[a-z]+)"
)
# An element of HTML's own, any end tag, or any tag that has an attribute with a value.
_TAG = (
    rf"<{_NAME}(?:\s+(?:nowrap|hidden))?\s*/?>|</[a-z][\w:-]*>|<{_NAME}\s[^<>=]*+=[^<>]*>"
    r"""|<[a-z][\w:-]*+\s[^<>=]*+=["'][^<>]*>"""
)
_ESCAPED_TAG = rf"&lt;/?(?P<name>{_NAME})(?:\s(?:[^&<>]|&(?![lg]t;))*+)?/?&gt;"
_ENTITY = r"(?:nbsp|amp|quot|apos|[lr][sd]quo|[mn]dash|#\d{2,5}|#x[\da-f]{2,4});"
# Only elements that format prose count. A script in plain text stays text, and so hides nothing.
_FORMATTING = "(?:p|div|span|[ou]l|li|h[1-6]|b|strong|i|em|u|a|font|su[bp]|t[dhr]|d[dt]|body|html)"
_SIGN_OF_HTML = re.compile(
    rf"(?<!`)(?:(?:<|&lt;)(?:/{_FORMATTING}|br ?/?)(?:>|&gt;)|&{_ENTITY})(?!`)"
    rf"|\A\s*<(?:{_FORMATTING}|table|!doctype html)(?:\s[^<>=]*+=[^<>]*)?>",
    re.I,
)
_LOOSE = re.compile(
    rf"(?P<tag>{_TAG}|<[!?])|(?P<escaped>{_ESCAPED_TAG})|&amp;{_ENTITY}|<(?:[\w:-]+>)?", re.I
)
_END_TAG = re.compile(r"</([\w:-]+)>")
_QUOTED_WRAP = re.compile(
    r"(?<![^\r\n])(?P<marks>[ \t]*+>[> \xa0]*+)[^\r\n]*[^\s.!?:]"
    r"(?P<wrap>[ \xa0]*+(?:\r\n?|\n)(?P=marks))"
    r"(?=[^\s>*•-])(?!\d+[.)] |[\w-]+: )"
)
_GOES_ON = re.compile(r"[a-z]|[^\r\n]*[.!?](?!\S)")
_OPEN_END = re.compile(r"\b(?:an?|the|be|of|to|for|and|or|than|under|over|aged|native)\Z")
_WRAP_WIDTH = 65
_COMMENT = re.compile(r"<!--(?:[^<-]|<(?!!--)|-(?!->))*+-->|(?<!\S)(?:#|//)[^\r\n]*")


def holds_html(text: str) -> bool:
    """Prose that only mentions a tag, or has a placeholder such as `<name>`, is not HTML."""
    return ("<" in text or "&" in text) and _SIGN_OF_HTML.search(text) is not None


def is_verbatim(text: str) -> bool:
    """Say whether plain text is read exactly as it stands."""
    return not holds_html(text) and not (">" in text and any(_quoted_wraps(text)))


def read_loose_html(source: str) -> Source:
    """Read HTML that may be mixed with plain text, or escaped once more by an export."""
    lines: Lines = "joined" if source.lstrip().startswith("<") else "kept"
    return read_masked_html(Prose(source, _loose_masks(source), lines))


def _loose_masks(source: str) -> Iterator[Mask]:
    """Mask the tags that are escaped, and each "<" that begins no tag."""
    closed = {f"<{name}>" for name in _END_TAG.findall(source)}
    for match in _LOOSE.finditer(source):
        if name := (match["name"] or "").lower():
            line = "\n" if name in ("br", "td", "th") else ""
            yield Mask(*match.span(), "\n\n" if BLOCK.fullmatch(name) else line)
        elif not match["tag"] and match[0] not in closed:
            start, end = match.span()
            end = start + 1 if match[0][0] == "<" else end
            yield Mask(start, end, unescape(unescape(source[start:end])))


def read_plain(source: str) -> Source:
    """Offsets in the text are offsets in the source, and nearly always the two are the same."""
    wraps = list(_quoted_wraps(source)) if ">" in source else []
    spans = pairwise([0, *chain(*wraps), len(source)])
    origins = Origins(Origin(start, end, start, end) for start, end in spans if start < end)
    blanks = ((start, end, " " * (end - start)) for start, end in wraps)
    document = Document(text=edited(source, blanks))
    if wraps:
        document.anchors = [Anchor(at, line, 1) for line, at in enumerate(line_starts(source), 1)]
    return Source(document, origins, [match.span() for match in _COMMENT.finditer(source)])


def _quoted_wraps(source: str) -> Iterator[tuple[int, int]]:
    """Where a sentence of a quoted e-mail runs over a line's end and the next line's `>` marks."""
    at = 0
    while match := _QUOTED_WRAP.search(source, at):
        # People also use ">" as a bullet, before short items that have a capital and no full stop.
        is_open = _OPEN_END.search(source, match.start(), match.start("wrap"))
        if len(match[0]) > _WRAP_WIDTH or _GOES_ON.match(source, match.end()) or is_open:
            yield match.span("wrap")
        at = match.end() - len(match["marks"])

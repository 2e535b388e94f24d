"""Reads an RTF file."""

import math
import re
from collections.abc import Iterator

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from fairsense.documents.model import Builder, Document
from fairsense.documents.office.pictures import report_pictures
from fairsense.documents.text import with_whole_characters
from fairsense.documents.writer import Writer
from fairsense.errors import InputError

# The library skips these groups, so each is taken out and converted by itself.
_GROUP = re.compile(
    r"\\[\\{}]|\{\s*(?:\\\*\s*)?\\(?P<part>header|footer|footnote|shptxt)[lrf]?(?![a-z])|[{}]"
)
_PARTS = {"header": "header", "footer": "footer", "footnote": "footnote", "shptxt": "body"}
_CELL, _ROW, _EDGE = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKS = {"cell": _CELL, "nestcell": _CELL, "row": _ROW, "nestrow": _ROW}
_MARK = re.compile(r"\\\\|\\(cell|nestcell|row|nestrow|super|nosupersub|strike0?|field)(?![a-z]) ?")
_SET_APART = re.compile(r"\{(?=[^{}]*\\(?:strike|super))[^{}]*\}")
_DELETED = re.compile(r"\{(?=[^{}]*\\deleted(?![a-z0]))[^{}]*\}")
_PICTURE = re.compile(r"\\picwgoal(\d{1,6})[^{}]{0,100}?\\pichgoal(\d{1,6})")
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
_TWIPS_PER_INCH = 1440


def read_rtf(data: bytes) -> Document:
    # RTF spells other characters as escapes, and a stray byte is in the Windows code page.
    rtf = data.decode("cp1252", "replace")
    pictures = [math.prod(map(int, size)) / _TWIPS_PER_INCH**2 for size in _PICTURE.findall(rtf)]
    rtf = _DELETED.sub("", remove_pict_groups(rtf[rtf.index("{") :]))
    rtf = _MARK.sub(_marked, _SET_APART.sub(rf"\g<0>{_EDGE}", rtf))
    code_page = "".join(_CODE_PAGE.findall(rtf[:1000]))
    builder, seen = Builder(), set()
    for part, group in _groups(rtf):
        try:
            text = rtf_to_text(f"{{{code_page} {group}}}", errors="replace")
        except (ValueError, TypeError, LookupError, OverflowError):
            raise InputError("The RTF file is damaged. Open it and save it again.") from None
        if (part, text) not in seen:
            seen.add((part, text))
            builder.include(_document(part, text))
    document = builder.build()
    report_pictures(document, pictures)
    return document


def _marked(word: re.Match[str]) -> str:
    """Keep the ends of cells and rows, and the edges of runs. A link's address is left out."""
    if not word[1]:
        return word[0]
    # The space after `\field` keeps the library from adding the address to the text.
    return _MARKS.get(word[1]) or f"{_EDGE}\\{word[1]} "


def _groups(rtf: str) -> Iterator[tuple[str, str]]:
    """The body, and then each group that was taken out of it, with the name of its part."""
    body, taken = [], []
    depth = kept = 0
    opening: tuple[re.Match[str], int] | None = None
    for match in _GROUP.finditer(rtf):
        if match["part"] and not opening:
            opening = (match, depth)
        depth += {"{": 1, "}": -1}.get(match[0][0], 0)
        if opening and depth == opening[1]:
            body.append(rtf[kept : opening[0].start()])
            taken.append((_PARTS[opening[0]["part"]], rtf[opening[0].end() : match.start()]))
            kept, opening = match.end(), None
    if depth > 0:
        raise InputError("The RTF file is cut short. Save or download it again.")
    yield "body", "".join([*body, rtf[kept:]])
    yield from taken


def _document(part: str, text: str) -> Document:
    writer = Writer()
    writer.begin(part)
    rows: list[list[range]] = [[]]
    start = 0
    # RTF spells a character outside the basic plane as two halves.
    text = with_whole_characters(text)
    for words, mark in re.findall(f"([^\n\t{_CELL}-{_EDGE}]*)(.?)", text, re.S):
        writer.copy(words)
        if mark == _EDGE:
            writer.divide()
            continue
        writer.separate("\t" if mark == "\t" else "\n")
        if mark == _CELL:
            rows[-1].append(range(start, writer.position))
        elif mark == _ROW:
            rows.append([])
        elif not rows[-1] and mark != "\t":
            writer.link_cells(rows)
            rows = [[]]
        if mark in (_CELL, _ROW) or (mark == "\n" and not rows[-1]):
            start = writer.position
    return writer.finish()[0]

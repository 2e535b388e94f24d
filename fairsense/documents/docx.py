"""Reads a Word file as it reads now: one line for each paragraph, with changes accepted."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Mapping

from lxml import etree

from fairsense.documents.limits import check_length
from fairsense.documents.model import Builder, Document
from fairsense.errors import InputError

# In reading order. Diagrams and charts hold their words in the same elements as the body.
_PARTS = (
    r"document\d*",
    "footnotes",
    "endnotes",
    r"header\d*",
    r"footer\d*",
    r"diagrams/data\d*",
    r"charts/chart\d*",
)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = ("del", "moveFrom", "Fallback", "tabs", "tabLst", "rt", "pPrChange", "rPrChange")
_CLEANED = str.maketrans({"\xad": None, "\u200b": None, "\xa0": " "})
_SIDE = re.compile(r"(?<![\w-])(?:width|height):(\d{1,5}(?:\.\d+)?)(pt|in)")
_UNITS = {"pt": 12_700, "in": 914_400}
_LARGE_PICTURE = 20 * 914_400**2
"""Twenty square inches, a fifth of a page, in the format's own units."""


class _Paragraphs:
    """Receives a part's elements from the parser, which thus builds no tree however long it is."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pictures: list[int] = []
        self.has_inserts = False
        self._length = 0
        self._path: list[str] = []
        self._skipping = 0
        self._open: list[list[str]] = []
        self._after: list[str] = []
        self._runs_on = False
        self._carried: list[str] = []
        self._area = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self._path.append(name)
        if self._skipping or name in _SKIPPED:
            # A paragraph whose mark is deleted runs on into the next.
            if not self._skipping and self._path[-3:-1] == ["pPr", "rPr"] and len(self._open) == 1:
                self._runs_on = self._runs_on or name in ("del", "moveFrom")
            self._skipping += 1
        elif name == "p":
            self._open.append(self._carried)
            self._carried = []
        elif name in _CHARACTERS and self._open:
            self._open[-1].append(_CHARACTERS[name])
        elif name == "docPr":
            self._after += filter(None, (attributes.get("title"), attributes.get("descr")))
        elif name == "textpath":
            self._after += filter(None, [attributes.get("string")])
        elif name == "extent":
            self._area = int(attributes.get("cx", 0)) * int(attributes.get("cy", 0))
        elif name == "shape":
            # Files that began as .doc give a picture's size as a style.
            sides = _SIDE.findall(attributes.get("style", ""))
            self._area = math.prod(int(float(size) * _UNITS[unit]) for size, unit in sides)
        elif name in ("pic", "imagedata"):
            self.pictures.append(self._area)
        elif name == "altChunk":
            self.has_inserts = True

    def data(self, text: str) -> None:
        if self._path[-1] == "t" and self._open and not self._skipping:
            self._open[-1].append(text.replace("\n", " "))
            self._length += len(text)
            check_length(self._length)

    def end(self, tag: str) -> None:
        name = self._path.pop()
        if self._skipping:
            self._skipping -= 1
        elif name == "p" and len(self._open) > 1:
            # A text box comes after the paragraph that holds it, so that it splits no phrase.
            self._after.append("".join(self._open.pop()))
        elif name == "p" and self._runs_on:
            self._carried, self._runs_on = self._open.pop(), False
        elif name == "p":
            self._emit(self._open.pop())
        elif name in ("tc", "txbxContent") and self._carried:
            self.close()

    def close(self) -> None:
        carried, self._carried = self._carried, []
        self._emit(carried)

    def _emit(self, pieces: list[str]) -> None:
        lines = (line.translate(_CLEANED).strip() for line in ("".join(pieces), *self._after))
        self.lines += filter(None, lines)
        self._after = []


def read_docx(data: bytes) -> Document:
    read = _Paragraphs()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in _part_names(archive.namelist()):
                before = len(read.lines)
                parser = etree.XMLParser(target=read, resolve_entities=False, no_network=True)
                with archive.open(name) as part:
                    while chunk := part.read(2**16):
                        parser.feed(chunk)
                parser.close()
                if re.search("header|footer", name):
                    # The sections of a document often repeat one header.
                    seen = set(read.lines[:before])
                    read.lines[before:] = [line for line in read.lines[before:] if line not in seen]
    except (zipfile.BadZipFile, zlib.error, EOFError, etree.LxmlError, ValueError, RuntimeError):
        raise InputError("The Word file is damaged. Open it in Word and save it again.") from None
    return _document(read)


def _part_names(names: list[str]) -> list[str]:
    names = sorted(names, key=lambda name: (len(name), name))
    found = [
        [name for name in names if re.fullmatch(rf"(?i)word/{pattern}\.xml", name)]
        for pattern in _PARTS
    ]
    if not found[0]:
        raise zipfile.BadZipFile
    return [name for each in found for name in each]


def _document(read: _Paragraphs) -> Document:
    builder = Builder()
    for number, paragraph in enumerate(read.lines, 1):
        builder.separate("\n")
        builder.add(paragraph, line=number, column=1)
    document = builder.build()
    remedy = "Save the file as PDF to have that read."
    if large := sum(area >= _LARGE_PICTURE for area in read.pictures):
        document.gaps.append(f"Any writing in the large pictures ({large}) was not read. {remedy}")
    elif read.pictures:
        document.warnings.append("Any writing in the file's small pictures was not read.")
    if read.has_inserts:
        document.gaps.append(f"Content that is embedded in another format was not read. {remedy}")
    return document

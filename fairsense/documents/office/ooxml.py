"""Reads the paragraphs and tables of Word and PowerPoint, whose elements have the same names."""

import math
import re
from collections.abc import Callable, Container, Iterator
from functools import lru_cache

from lxml import etree
from lxml.etree import Element

from fairsense.documents.writer import Writer

_SEPARATORS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "sym": " "}
_SKIPPED = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "rt", "sdtPr", "extLst"))
_SHOWN_ATTRIBUTES = {
    "docPr": ("title", "descr"),
    "cNvPr": ("title", "descr"),
    "textpath": ("string",),
}
# Spelling marks and languages split runs anywhere, and change nothing that a reader sees.
_UNSEEN_FORMATS = ("lang", "noProof", "rPrChange")
_SIDE = re.compile(r"(?<![\w-])(?:width|height):(\d{1,5}(?:\.\d+)?)(pt|in)")
_UNITS_PER_INCH = 914_400


def parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    return etree.fromstring(data, parser)


@lru_cache(1000)
def _local(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def name_of(element: Element) -> str:
    """An element's name less its namespace, which differs in files saved as strict Open XML."""
    return _local(element.tag)


def attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return next((value for key, value in element.items() if _local(key) == name), "")


class Paragraphs:
    """Writes one part's text as it reads now, with tracked changes accepted."""

    def __init__(self, part: str, heading_styles: Container[str] = ()) -> None:
        self.writer = Writer()
        self.writer.begin(part)
        self.pictures: list[float] = []
        self.has_inserts = False
        self.note_headings: dict[tuple[str, str], str | None] = {}
        """For each footnote and endnote, by its kind and id, the heading above its mark."""
        self.part, self._heading_styles = part, heading_styles
        self._later: list[Element] | None = None
        self._last_run: tuple[Element | None, dict[str, str]] = (None, {})
        """The latest run's parent, such as a link or a content control, and its formatting."""
        self._area = 0.0
        self._readers: dict[str, Callable[[Element], object]] = {
            "p": self._paragraph,
            "r": self._run,
            "t": self._text,
            "tbl": self._table,
            "tc": self._cell,
            "ddList": self._drop_down,
            "strCache": self._chart_labels,
        }

    def add(self, element: Element) -> None:
        name = _local(element.tag)
        if name in self._readers:
            self._readers[name](element)
        elif name in _SEPARATORS:
            self.writer.separate(_SEPARATORS[name])
        elif name == "noBreakHyphen":
            self.writer.add("-", (0, 0), element)
        elif self._later is not None and (name == "txbxContent" or name in _SHOWN_ATTRIBUTES):
            # A text box or alt text comes after its paragraph, so that it splits no phrase.
            self._later.append(element)
        elif name in _SHOWN_ATTRIBUTES:
            self._attributes(element, name)
        elif name not in _SKIPPED:
            self._note(element, name)
            self._add_children(element)

    def _add_children(self, element: Element) -> None:
        for child in element:
            self.add(child)

    def _paragraph(self, paragraph: Element) -> None:
        outer, start = self._later, self.writer.position
        later: list[Element] = []
        self._later = later
        self._add_children(paragraph)
        self._later = None
        settings = settings_of(paragraph)
        if later or not (settings and _runs_on(settings)):
            self.writer.separate("\n")
        if attribute(settings.get("pStyle")) in self._heading_styles or has_outline_level(settings):
            self.writer.make_heading(self.part, start)
        for element in later:
            self.add(element)
            self.writer.separate("\n")
        self._later = outer

    def _run(self, run: Element) -> None:
        looks = _looks(run)
        last, self._last_run = self._last_run, (run.getparent(), looks)
        if looks.get("vertAlign") == "superscript" or looks.get("baseline", "0")[:1] not in "-0":
            self.writer.raise_text(run.findtext("{*}t") or "")
        elif last != self._last_run:
            self.writer.divide()
        self._add_children(run)

    def _text(self, node: Element) -> None:
        self.writer.copy(node.text or "", 0, node)

    def _drop_down(self, field: Element) -> None:
        entries = [attribute(entry) for entry in field.iterfind("{*}listEntry")]
        chosen = int(attribute(field.find("{*}result")) or attribute(field.find("{*}default")) or 0)
        self.writer.divide()
        self.writer.add("".join(entries[chosen : chosen + 1]).strip(), (0, 0), field)
        self.writer.divide()

    def _chart_labels(self, labels: Element) -> None:
        for label in labels.iter("{*}v"):
            self.writer.add((label.text or "").strip(), (0, 0), label)
            self.writer.separate("\n")

    def _table(self, table: Element) -> None:
        self.writer.separate("\n")
        rows = [[self._cell(cell) for cell in _within(row, "tc")] for row in _within(table, "tr")]
        self.writer.link_cells(rows)

    def _cell(self, cell: Element) -> range:
        start = self.writer.position
        self._add_children(cell)
        self.writer.separate("\n")
        return range(start, self.writer.position)

    def _attributes(self, element: Element, name: str) -> None:
        # In Word, a picture repeats the alt text of the drawing that holds it.
        if name != "cNvPr" or self.part in ("slide", "notes"):
            for key in _SHOWN_ATTRIBUTES[name]:
                self.writer.separate("\n")
                self.writer.add(" ".join(element.get(key, "").split()), (0, 0), element)
            self.writer.separate("\n")

    def _note(self, element: Element, name: str) -> None:
        """Keep track of what an element says of pictures, notes and content in other formats."""
        if name in ("footnoteReference", "endnoteReference"):
            kind = name.removesuffix("Reference")
            self.note_headings[kind, attribute(element, "id")] = self.writer.heading
            self.writer.divide()
        elif name == "fldChar":
            self.writer.divide()
        elif name == "extent":
            self._area = _area(element)
        elif name == "shape":
            # Files that began as .doc give a picture's size as a style.
            sides = _SIDE.findall(element.get("style", ""))
            self._area = math.prod(
                float(size) / (72 if unit == "pt" else 1) for size, unit in sides
            )
        elif name in ("pic", "imagedata"):
            size = element.find("{*}spPr/{*}xfrm/{*}ext")
            self.pictures.append(self._area if size is None else _area(size))
        elif name == "altChunk":
            self.has_inserts = True


def settings_of(element: Element) -> dict[str, Element]:
    """The settings of a paragraph or of a paragraph's style, by name."""
    return {name_of(each): each for found in element.iterchildren("{*}pPr") for each in found}


def has_outline_level(settings: dict[str, Element]) -> bool:
    """Level 9 is that of body text."""
    return attribute(settings.get("outlineLvl")) not in ("", "9")


def _runs_on(settings: dict[str, Element]) -> bool:
    """A paragraph runs on into the next if its mark is deleted, or if it is a drop cap."""
    is_deleted = any(name_of(each) in ("del", "moveFrom") for each in settings.get("rPr", ()))
    return is_deleted or attribute(settings.get("framePr"), "dropCap") in ("drop", "margin")


def _looks(run: Element) -> dict[str, str]:
    """A run's formatting. Word gives it as elements, and PowerPoint as attributes."""
    formats = next(run.iterchildren("{*}rPr"), None)
    if formats is None:
        return {}
    looks = {_local(each.tag): " ".join(each.values()) for each in formats} | dict(formats.items())
    return {name: value for name, value in looks.items() if name not in _UNSEEN_FORMATS}


def _within(element: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child in element:
        if name_of(child) == name:
            yield child
        elif name_of(child) not in _SKIPPED:
            yield from _within(child, name)


def _area(size: Element) -> float:
    return int(size.get("cx", 0)) * int(size.get("cy", 0)) / _UNITS_PER_INCH**2

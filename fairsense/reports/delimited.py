"""Writes CSV in which no cell is a formula."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*(?:[eE][+-]?\d+)?%?")


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(columns: Iterable[str], lines: Iterable[Iterable[object]]) -> Iterator[str]:
    """CSV, a line at a time. The byte order mark makes Excel read it as UTF-8."""
    writer = csv.writer(_Echo())
    yield "\ufeff"
    for cells in chain([columns], lines):
        yield writer.writerow(map(_safe_cell, cells))


def _safe_cell(value: object) -> str:
    """A value as CSV text. An apostrophe goes before anything that Excel would evaluate."""
    text = "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text

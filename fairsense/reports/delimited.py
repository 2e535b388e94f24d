"""Writes CSV in which no cell is a formula."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain

from fairsense.reports.cells import safe_cell


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(columns: Iterable[str], lines: Iterable[Iterable[object]]) -> Iterator[str]:
    """CSV, a line at a time. The byte order mark makes Excel read it as UTF-8."""
    writer = csv.writer(_Echo())
    yield "\ufeff"
    for cells in chain([columns], lines):
        yield writer.writerow(map(safe_cell, cells))

"""Reads the few columns that an audit needs from a table of any size."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, islice, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairsense.decisions.cells import Cells, Texts
from fairsense.documents.formats import Format, sniff
from fairsense.documents.pool import parsers
from fairsense.documents.tables.columns import text_column
from fairsense.documents.tables.delimited import Layout, layout_of, read_records, rejoin, tidied
from fairsense.documents.tables.header import unique_names
from fairsense.documents.tables.model import Record, RowLimit, Table, check_size
from fairsense.documents.tables.reader import is_delimited, read_table, unfenced
from fairsense.documents.text import decode, encoding_of
from fairsense.errors import InputError

ROW_LIMIT = RowLimit(10_000_000, "Count the rows that are alike, and name that column as --count.")
FIRST = ""
_HEAD_BYTES = 2**20
_BATCH_ROWS = 5_000
_SPREADSHEET_SECONDS = 540
_NO_ROWS = "The table has no rows. Put one decision in each row below the header."


class _Batch(NamedTuple):
    texts: dict[int, Texts]
    """By the column's index."""
    lines: NDArray[np.int32]


@dataclass
class Columns:
    cells: dict[str, Cells]
    """By the name that the user gave, and the table's first column as `FIRST`."""
    notes: list[str] = field(default_factory=list)

    def drop(self, rows: NDArray[np.bool_]) -> None:
        if rows.all():
            raise InputError(_NO_ROWS)
        if rows.any():
            self.cells = {name: cells.only(~rows) for name, cells in self.cells.items()}


def read_columns(
    data: bytes, name: str | None, wanted: Sequence[str], sheet: str | None = None
) -> Columns:
    """The first of the wanted columns helps to find the header and the sheet."""
    found = sniff(data, name)
    if found is Format.XLSX:
        return parsers().call(_read_whole, data, name, wanted, sheet, timeout=_SPREADSHEET_SECONDS)
    if is_delimited(found, decode(data[:1000])):
        return _read_delimited(data, wanted)
    return _read_whole(data, name, wanted, sheet)


def _places(table: Table, wanted: Sequence[str]) -> dict[str, int]:
    return {each: text_column(table, each) for each in wanted} | {FIRST: 0}


def _read_whole(data: bytes, name: str | None, wanted: Sequence[str], sheet: str | None) -> Columns:
    table = read_table(data, name, wanted[0], sheet, header=True, limit=ROW_LIMIT)
    if table.errors:
        raise InputError(next(iter(table.errors.values())))
    lines, cells = np.array(table.lines, np.int32), {}
    for each, index in _places(table, wanted).items():
        texts = Texts.of([row[index] for row in table.rows])
        cells[each] = Cells(table.header[index], texts, lines)
    if len(table.sheet_rows) > 1:
        sheets = ", ".join(map(repr, table.sheet_rows))
        table.warnings.append(f"The sheets {sheets} have the same columns and were read as one.")
    return Columns(cells, table.warnings)


def _read_delimited(data: bytes, wanted: Sequence[str]) -> Columns:
    # A large file is most often plain UTF-8, which needs no copy.
    if (encoding := encoding_of(data)) not in ("ascii", "utf-8") or data.startswith(b"```"):
        data = unfenced(data.decode(encoding, errors="replace")).encode()
    head = data[:_HEAD_BYTES].decode("utf-8-sig", errors="replace")
    layout = layout_of(tidied(head), wanted[0], header=True)
    if layout is None:
        raise InputError(_NO_ROWS)
    header = Table(unique_names([" ".join(each.split()) for each in layout.names]), [], [])
    places = _places(header, wanted)
    indexes = sorted(set(places.values()))
    batches = _single_lines(data, layout, indexes) or _any_lines(data, layout, indexes)
    if not batches:
        raise InputError(_NO_ROWS)
    lines = np.concatenate([batch.lines for batch in batches])
    texts = {
        index: Texts.joined([batch.texts.pop(index) for batch in batches]) for index in indexes
    }
    columns = Columns(
        {
            each: Cells(header.header[index], texts[index], lines, layout.separator == ";")
            for each, index in places.items()
        }
    )
    # Joined exports repeat their header.
    is_header = np.ones(len(lines), bool)
    for each, index in places.items():
        name = re.escape(layout.names[index].strip())
        is_header = columns.cells[each].matching(rf"[\s\ufeff]*{name}\s*", is_header)
    columns.drop(is_header)
    return columns


def _single_lines(data: bytes, layout: Layout, indexes: list[int]) -> list[_Batch]:
    """Read quickly if each line is one row. Otherwise return nothing."""
    is_header_one_line = not any("\n" in name for name in layout.names)
    if layout.spaced or layout.separator == "\0" or b"\0" in data or not is_header_one_line:
        return []
    file = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace")
    body, has_quotes = islice(file, layout.line, None), b'"' in data
    batches, first, rows = [], layout.line + 1, 0
    while lines := list(islice(body, _BATCH_ROWS)):
        # An unpaired quotation mark may make one row of several lines.
        if has_quotes and any(line.count('"') % 2 for line in lines):
            return []
        if not (batch := _even_lines(lines, first, layout, indexes)):
            records = read_records(tidied("".join(lines)), layout.separator)
            numbered = [(first + line - 1, cells) for line, cells in records]
            batch = _wanted_cells(numbered, layout, indexes)
        if len(batch.lines):
            batches.append(batch)
        first, rows = first + len(lines), rows + len(batch.lines)
        check_size(rows, limit=ROW_LIMIT)
    return batches


def _even_lines(lines: list[str], first: int, layout: Layout, indexes: list[int]) -> _Batch | None:
    """Read with NumPy, if every line is as wide as the header and holds something."""
    if not all(map(str.lstrip, lines, repeat(f' \t\n"{layout.separator}'))):
        return None
    # The other columns are cut to one character. They are read only to check each row's width.
    types = [(str(at), object if at in indexes else "U1") for at in range(len(layout.names))]
    try:
        table = np.loadtxt(lines, types, None, layout.separator, quotechar='"', ndmin=1)
    except ValueError:
        return None
    if len(table) < len(lines):
        return None
    texts = {index: Texts.of(table[str(index)].tolist()) for index in indexes}
    return _Batch(texts, np.arange(first, first + len(lines), dtype=np.int32))


def _any_lines(data: bytes, layout: Layout, indexes: list[int]) -> list[_Batch]:
    """Read as every other table is read, which takes several times as long."""
    text = tidied(data.decode("utf-8-sig", errors="replace"))
    records = read_records(text, layout.separator, layout.spaced)
    body = dropwhile(lambda record: record[0] <= layout.line, records)
    batches, rows = [], 0
    while batch := list(islice(body, _BATCH_ROWS)):
        batches.append(_wanted_cells(batch, layout, indexes))
        rows += len(batch)
        check_size(rows, limit=ROW_LIMIT)
    return batches


def _wanted_cells(records: list[Record], layout: Layout, indexes: list[int]) -> _Batch:
    width = len(layout.names)
    rejoin(records, width, layout.separator)
    for line, cells in records:
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise InputError(
                f"Line {line} has more cells than the header, so its columns cannot be told "
                f"apart. Put any value that holds {layout.separator!r} in quotation marks."
            )
        cells += [""] * (width - len(cells))
    texts = {index: Texts.of([cells[index] for _, cells in records]) for index in indexes}
    return _Batch(texts, np.array([line for line, _ in records], np.int32))

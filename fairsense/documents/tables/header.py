"""Finds the header among a grid's first rows, and makes a table of the grid."""

import re
from collections.abc import Sequence
from statistics import median_high, median_low
from typing import NamedTuple

from fairsense.documents.tables.columns import names_text, same_name, word_count, words_of
from fairsense.documents.tables.model import HEADER_WITHIN, Record, RowLimit, Table, check_size

SAMPLE = 200

# A number, an amount, a date or a time, however it is spelled.
_VALUE = re.compile(r"[-+(#]?[$£€¥]? ?\d[\d\s.,:/'T+Z-]*[%€)]?")
_YEAR = re.compile(r" *(?:19|20)\d\d *")
_SENTENCE_END = re.compile(r"\s\S+\s\S+[.!]$")
_USUAL_NAME = re.compile(r"(?:\w+ )?(?:id|name|title|date)|ref|label|category|location|url")


def is_value(cell: str) -> bool:
    return len(cell) < 40 and _VALUE.fullmatch(cell.strip()) is not None


def is_usual_name(cell: str) -> bool:
    return _USUAL_NAME.fullmatch(words_of(cell[:100])) is not None


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def is_labels(cells: Sequence[str]) -> bool:
    """Say whether every cell could be a column's name."""
    return not any(
        is_value(cell) or len(cell) > 60 or _SENTENCE_END.search(cell) for cell in _filled(cells)
    )


def names_a_column(cells: Sequence[str], wanted: str | None = None) -> bool:
    """Say whether a row names the wanted column, or a usual column of text."""
    if wanted and any(len(cell) < 500 and same_name(cell, wanted) for cell in cells):
        return True
    names = [cell for cell in _filled(cells) if names_text(cell)]
    # "Description:" labels a note above the table. Years may well name columns.
    others = [cell for cell in cells if not _YEAR.fullmatch(cell) and not cell.endswith("?")]
    return bool(names) and not names[0].endswith(":") and is_labels(others)


class Start(NamedTuple):
    """A table's first row, below any title."""

    row: int
    is_header: bool
    is_guess: bool

    @property
    def body(self) -> int:
        """The first row that is analysed."""
        return self.row + 1 if self.is_header else self.row


def find_header(records: Sequence[Record], wanted: str | None, header: bool | None) -> Start:
    """`header` is the user's word on whether the table has one, or None to work that out."""
    if header is False:
        return Start(0, is_header=False, is_guess=False)
    row, is_header = _likely_header(records, wanted)
    if header:
        if not is_header:
            # A title is narrower than the table below it.
            counts = [len(_filled(cells)) for _, cells in records[:HEADER_WITHIN]]
            row = next(index for index, count in enumerate(counts) if count > max(counts) / 2)
        return Start(row, is_header=True, is_guess=False)
    names = _filled(records[row][1])
    is_plain = names_a_column(names) or any(map(is_usual_name, names))
    is_sure = (is_plain and len(names) > 1) or any(
        words_of(name) == "text" or (wanted and same_name(name, wanted)) for name in names
    )
    return Start(row, is_header, is_guess=not (is_header and is_sure))


def _likely_header(records: Sequence[Record], wanted: str | None) -> tuple[int, bool]:
    """The index of the table's first row, below any title, and whether that is a header."""
    rows = [cells for _, cells in records[:SAMPLE]]
    counts = [len(_filled(cells)) for cells in rows]
    top = range(min(len(rows), HEADER_WITHIN))

    def is_full(index: int) -> bool:
        # A header may leave its first cell blank, above an index.
        is_above_index = not rows[index][0].strip() and is_labels(rows[index])
        count = counts[index] + 1 if is_above_index else counts[index]
        return count >= 2 and count > median_high(counts[index + 1 :] or [0]) / 2

    def is_plain_header(index: int) -> bool:
        usual = counts[index] > 1 and any(map(is_usual_name, rows[index]))
        return (usual or is_full(index)) and names_a_column(rows[index], wanted)

    first = next(filter(is_full, top), 0)
    if named := list(filter(is_plain_header, top)):
        # A title such as "Adverts, spring" also names a column, but has fewer names to show.
        index = max(named, key=lambda i: (counts[i], sum(map(is_usual_name, rows[i]))))
        above = rows[first]
        apart = records[index][0] - records[index - 1][0] > 1
        is_note = apart or counts[first] < counts[index] or _filled(above)[0].endswith(":")
        if first >= index or first in named or is_note or not is_labels(above):
            return index, True
    # One column, perhaps with a stray note beside it.
    if counts[0] == 1 and median_low(counts[first + 1 :] or [1]) == 1:
        return _single_column_header(records, wanted)
    # Notes above a table, such as "Exported:, 1 May", are narrower than the header below them.
    for index in top[first : first + 5]:
        if counts[first] < counts[index] == max(counts):
            if not is_labels(rows[first]) and is_labels(rows[index]):
                first = index
            break
    return (first, True) if _is_header(rows[first], rows[first + 1 :]) else (0, False)


def _single_column_header(records: Sequence[Record], wanted: str | None) -> tuple[int, bool]:
    cells = [max(row, key=len).strip() for _, row in records[:SAMPLE]]
    named = [index for index, cell in enumerate(cells[:6]) if names_a_column([cell], wanted)]
    # A row that is skipped is never analysed, so only a plain heading counts as a title.
    for index in reversed(named):
        if not any(_SENTENCE_END.search(cell) for cell in cells[:index]) or (
            records[index][0] - records[index - 1][0] > 1
        ):
            return index, True
    # "Customer feedback" and "job_title" are names, as is one word above sentences. But
    # "Salesman" above "Cook" is a row.
    words = words_of(cells[0]).split()
    is_name = "_" in cells[0] or is_usual_name(cells[0]) or any(map(names_text, words[-1:]))
    is_name = is_name or not words or (len(words) == 1 and word_count(cells[1:]) >= 4)
    short = len(words) <= 2 and is_labels(cells[:1]) and cells[0][-1] not in ".!"
    return 0, len(cells) > 1 and short and is_name


def _is_header(cells: list[str], body: Sequence[list[str]]) -> bool:
    """A header differs from the rows below it. In doubt a row is data, so that it is analysed."""
    like_data = False
    for index, cell in enumerate(cell.strip() for cell in cells):
        below = _filled([row[index] for row in body if index < len(row)])
        if is_usual_name(cell):
            return True
        if cell and sum(map(is_value, below)) > len(below) * 0.8:
            if not is_value(cell):
                return True
            like_data = True
        words = len(cell.split())
        is_prose = words > 3 or (words == 3 and word_count(below) <= 9)
        like_data = like_data or is_prose or cell in below
    return not like_data and is_labels(cells)


def make_table(records: list[Record], start: Start, limit: RowLimit | None = None) -> Table:
    """Square the rows off, name every column once, and drop the columns that hold nothing."""
    first, has_header, is_guess = start
    names = [" ".join(cell.split()) for cell in records[first][1]] if has_header else []
    body = records[start.body :]
    if has_header:
        # Joined exports and printed reports repeat their header.
        body = [record for record in body if record[1] != records[first][1]]
    rows = [cells for _, cells in body]
    width = max(len(names), max(map(len, rows), default=0))
    check_size(len(rows), width, limit)
    for cells in (names, *rows):
        cells += [""] * (width - len(cells))
    kept = [i for i in range(width) if names[i] or any(cells[i].strip() for cells in rows)]
    if len(kept) < width:
        rows = [[cells[index] for index in kept] for cells in rows]
    table = Table(unique_names([names[index] for index in kept]), rows, [line for line, _ in body])
    if first:
        table.warnings.append(
            f"The table starts on line {records[first][0]}. "
            "What stands above it was taken for a title and not analysed."
        )
    if is_guess and has_header:
        table.warnings.append(
            f"Line {records[first][0]} was taken for the header and not analysed. "
            "If it is a row, say so with --no-header or the option `header`."
        )
    elif is_guess:
        table.warnings.append(
            "The table seems to have no header, so its first row was analysed. "
            "If it has one, say so with --header or the option `header`."
        )
    return table


def unique_names(names: Sequence[str]) -> list[str]:
    taken: dict[str, str] = {}
    counts: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        stem = unique = name or f"column {number}"
        while unique.casefold() in taken:
            counts[stem] = counts.get(stem, 1) + 1
            unique = f"{stem} ({counts[stem]})"
        taken[unique.casefold()] = unique
    return list(taken.values())

"""Reads CSV and its kin, whatever separates the cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from fairsense.documents.tables.columns import word_count
from fairsense.documents.tables.header import (
    SAMPLE,
    find_header,
    is_labels,
    is_value,
    make_table,
    names_a_column,
)
from fairsense.documents.tables.model import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    Record,
    RowLimit,
    Table,
    check_size,
    within_limit,
)
from fairsense.documents.text import LINE, with_unix_line_ends

SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\0"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.I)
_THOUSANDS = re.compile(r"\d{3}(?:[\s.]|$)")


class Layout(NamedTuple):
    """How a table's cells are separated, and its header or else its first row."""

    separator: str
    spaced: bool
    """A space follows each separator."""
    line: int
    names: list[str]


def tidied(text: str) -> str:
    return with_unix_line_ends(text).replace("\0", "").rstrip("\x1a")


def _undeclared(text: str) -> str:
    """Blank out Excel's first line, `sep=;`. Line numbers stay as they are."""
    declared = _DECLARED.match(text)
    return "\n" + text[declared.end() :] if declared else text


def layout_of(text: str, wanted: str | None, header: bool | None) -> Layout | None:
    """Look at the start of a tidied text. None means that no cell holds anything."""
    declared = _DECLARED.match(text)
    separator = declared[1] if declared else find_separator(text, wanted)
    sample = list(islice(read_records(_undeclared(text), separator), SAMPLE))
    if not sample:
        return None
    check_size(0, max(len(cells) for _, cells in sample))
    line, names = sample[find_header(sample, wanted, header).row]
    spaced = len(names) > 1 and all(name.startswith(" ") for name in names[1:] if name)
    return Layout(separator, spaced, line, names)


def read_delimited(
    text: str, wanted: str | None, header: bool | None = None, limit: RowLimit | None = None
) -> Table | None:
    """Read a table. None means that no cell holds anything."""
    text = tidied(text)
    if (layout := layout_of(text, wanted, header)) is None:
        return None
    separator = layout.separator
    records = list(within_limit(read_records(_undeclared(text), separator, layout.spaced), limit))
    if not records:
        return None
    start = find_header(records, wanted, header)
    uneven: list[int] = []
    if start.is_header:
        body, width = records[start.body :], len(records[start.row][1])
        rejoin(body, width, separator)
        uneven = [line for line, cells in body if any(map(str.strip, cells[width:]))]
    breaks = sum(cell.count("\n") for _, cells in records[: start.body] for cell in cells)
    table = make_table(records, start, limit)
    table.extra_header_lines = breaks + 1 if _DECLARED.match(text) else breaks
    if uneven:
        table.warnings.append(
            f"Some rows ({len(uneven):,}, from line {uneven[0]}) have more cells than the header. "
            f"If a text holds {separator!r}, put it in quotation marks so that all of it is read."
        )
    return table


def read_records(text: str, separator: str, spaced: bool = False) -> Iterator[Record]:
    """The rows that are not empty. A stray quotation mark spoils no line but its own."""
    csv.field_size_limit(2**31 - 1)
    position = 0
    number = 1

    def lines() -> Iterator[str]:
        nonlocal position, number
        for line in LINE.finditer(text, position):
            position, number = line.end(), number + 1
            yield line[0]

    while position < len(text):
        start, first = position, number
        try:
            for cells in csv.reader(
                lines(), delimiter=separator, skipinitialspace=spaced, strict=True
            ):
                if any(map(str.strip, cells)):
                    yield first, cells
                start, first = position, number
        except csv.Error:
            if number - first > 1 and (cells := _unpadded(text[start:position], separator, spaced)):
                yield first, cells
                continue
            # The line on which the reader gave up may begin a good row, so it gets another try.
            spoiled = max(number - first - 1, 1)
            position, number = start, first
            for line in islice(lines(), spoiled):
                if any(map(str.strip, cells := _split_loosely(line.rstrip("\n"), separator))):
                    yield number - 1, cells


def _unpadded(record: str, separator: str, spaced: bool) -> list[str]:
    """The cells of a record of several lines whose only fault is spaces after a closing quote."""
    mended = re.sub(f'" +(?={re.escape(separator)}|\n?\\Z)', '"', record)
    try:
        return next(csv.reader([mended], delimiter=separator, skipinitialspace=spaced, strict=True))
    except csv.Error:
        return []


def _split_loosely(line: str, separator: str) -> list[str]:
    """Split a line whose quotation marks were not doubled, or are part of its text."""
    pieces = line.split(separator)
    closers = [index for index, piece in enumerate(pieces) if piece.rstrip().endswith('"')]
    cells: list[str] = []
    index = 0
    closers.reverse()
    while index < len(pieces):
        while closers and closers[-1] < index:
            closers.pop()
        opens = pieces[index].lstrip().startswith('"')
        if closers and opens and not _only_quotes(pieces[index], pieces[closers[-1]]):
            quoted = separator.join(pieces[index : closers[-1] + 1]).strip()
            cells.append(quoted[1:-1].replace('""', '"').replace('\\"', '"'))
            index = closers[-1] + 1
        else:
            cells.append(pieces[index])
            index += 1
    return cells


def _only_quotes(piece: str, closer: str) -> bool:
    """True for `"Men only" is the rule`, where the next closing mark is another cell's."""
    is_closed = piece.count('"') % 2 == 0 and not piece.rstrip().endswith('"')
    return is_closed and closer.startswith('"') and closer.count('"') % 2 == 0


def find_separator(text: str, wanted: str | None = None) -> str:
    """The separator that fits best. Punctuation in a single column of prose is not one."""
    fits = {each: fit for each in SEPARATORS if (fit := _fit(text, each, wanted))}
    return max(fits, key=fits.__getitem__, default=_NO_SEPARATOR)


def _fit(text: str, separator: str, wanted: str | None) -> tuple[bool, float, float] | None:
    if separator not in text:
        return None
    sample = list(islice(read_records(text[:1_000_000], separator), SAMPLE))
    rows = [cells[:MOST_COLUMNS] for _, cells in sample]
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return None
    body = rows[rows.index(split[0]) :]
    top = rows[:HEADER_WITHIN]
    named = [index for index, cells in enumerate(top) if names_a_column(cells, wanted)]
    # "id, text" is a header above the rows, but "comments, feedback" among them is prose.
    headed = any(
        len(top[index]) > 1
        and (not _is_prose(top[index], separator) or all(map(is_labels, top[:index])))
        for index in named
    )
    if named and not headed and not is_labels(split[0]):
        return None
    even = Counter(map(len, split)).most_common(1)[0][1]
    if not headed:
        tight = sum(not _is_prose(cells, separator) for cells in split)
        numbered = is_labels(split[0]) and any(
            len(split) > 1 and all(map(is_value, column))
            for column in zip(*split[1:], strict=False)
        )
        lone = len(split) == 1 < len(rows)
        if lone or (tight < 0.6 * len(body) and not (numbered and even >= 0.8 * len(body))):
            return None
    return headed, len(split) / len(rows), even / len(rows)


def _is_prose(cells: list[str], separator: str) -> bool:
    pairs = pairwise(cells)
    quoted = any(cell.startswith(' "') and cell.endswith('"') for cell in cells)
    return separator != "\t" and not quoted and all(_runs_on(*pair) for pair in pairs)


def _runs_on(left: str, right: str) -> bool:
    """Say whether a separator between these reads as punctuation: "fit, young" or "£30,000"."""
    if right.lstrip("\"'”’").startswith(" "):
        return True
    return left[-1:].isdigit() and not left.isdigit() and _THOUSANDS.match(right) is not None


def rejoin(body: list[Record], width: int, separator: str) -> None:
    """Put back together the text that unquoted separators cut into too many cells."""
    long = [cells for _, cells in body if len(cells) > width and any(cells[width:])]
    for cells in long:
        joined = [[cells[0]]]
        spare = len(cells) - width
        for cell in cells[1:]:
            if spare and separator != "\t" and _runs_on(joined[-1][-1], cell):
                joined[-1].append(cell)
                spare -= 1
            else:
                joined.append([cell])
        cells[:] = map(separator.join, joined)
    long = [cells for cells in long if len(cells) > width]
    whole = [cells for _, cells in body[:SAMPLE] if len(cells) == width]
    if not long or not whole:
        return
    # What spills over from the column of prose belongs to it, and must be analysed.
    words = [word_count(column) for column in zip(*whole, strict=True)]
    prose = words.index(max(words))
    for cells in long:
        end = prose + 1 + len(cells) - width
        spilled = max(len(cell.split()) for cell in cells[prose + 1 : end])
        if words[prose] > 1 and (prose == width - 1 or spilled > words[prose + 1] + 1):
            cells[prose:end] = [separator.join(cells[prose:end])]

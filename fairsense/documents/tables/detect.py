"""Tells a pasted table from prose."""

from itertools import islice

from fairsense.documents.tables.columns import word_count
from fairsense.documents.tables.delimited import SEPARATORS, read_records
from fairsense.documents.tables.header import (
    SAMPLE,
    is_labels,
    is_usual_name,
    is_value,
    names_a_column,
)
from fairsense.documents.text import with_unix_line_ends

_HEAD = 200_000


def looks_like_table(text: str) -> bool:
    """Say whether a string is plainly a table: a row of names, then rows of as many cells."""
    head = with_unix_line_ends(text[:_HEAD])
    return any(_is_table(head, separator, len(text) > _HEAD) for separator in SEPARATORS)


def _is_table(text: str, separator: str, cut_short: bool) -> bool:
    rows = [cells for _, cells in islice(read_records(text, separator), SAMPLE)]
    if cut_short:
        rows = rows[:-1]
    if len(rows) < 2:
        return False
    names, *body = rows
    if len(names) < 2 or sum(len(cells) == len(names) for cells in body) < 0.9 * len(body):
        return False
    # The first name may be blank, above an index.
    if not is_labels(names) or not all(map(_is_name, names if names[0] else names[1:])):
        return False
    columns = list(zip(*body, strict=False))
    numbers = any(all(map(is_value, column)) for column in columns)
    # Prose puts a space after its commas and a tab before its paragraphs.
    if any(name.startswith(" ") or not name for name in names):
        return numbers and names_a_column(names)
    terse = all(len(name.split()) == 1 for name in names)
    wordy = len(body) > 1 and max(map(word_count, columns)) >= 4
    usual = names_a_column(names) or any("_" in name or is_usual_name(name) for name in names)
    return usual or numbers or (terse and wordy)


def _is_name(cell: str) -> bool:
    name = cell.strip()
    return 0 < len(name.split()) <= 4 and name[0].isalpha() and name[-1] not in ".!?:"

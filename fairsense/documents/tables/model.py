"""A table of text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from fairsense.errors import LimitError
from fairsense.settings import get_settings

T = TypeVar("T")

Record = tuple[int, list[str]]
"""A row's line number in the file, and its cells."""

MOST_COLUMNS = 16_384
MOST_CELLS = 30_000_000
HEADER_WITHIN = 30
"""How many rows a title and its notes may take, with the header."""


@dataclass
class Table:
    header: list[str]
    """No name is blank, and no two are the same."""
    rows: list[list[str]]
    """Each as long as the header. Empty rows are left out."""
    lines: list[int]
    """Where each row starts in the file, from 1."""
    errors: dict[int, str] = field(default_factory=dict)
    """Why a row could not be read, by its index in `rows`. Its cells are blank."""
    warnings: list[str] = field(default_factory=list)
    """What was left out or assumed, a sentence each."""
    sheets: list[str] = field(default_factory=list)
    """The sheets of a workbook that could have been chosen."""
    sheet_rows: dict[str, int] = field(default_factory=dict)
    """How many of the rows come from each sheet that was read, in their order."""
    extra_header_lines: int = 0
    """The lines of a CSV file above its first row that Excel does not count as rows."""


class RowLimit(NamedTuple):
    rows: int
    remedy: str


def _or_default(limit: RowLimit | None) -> RowLimit:
    return limit or RowLimit(get_settings().max_rows, "Split it, or raise FAIRSENSE_MAX_ROWS.")


def check_size(rows: int, columns: int = 0, limit: RowLimit | None = None) -> None:
    most, remedy = _or_default(limit)
    if rows > most:
        raise LimitError(f"The table has more than the limit of {most:,} rows. {remedy}")
    # Short rows are filled out, so one very wide row could make a small file huge.
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise LimitError(
            f"The table has more than {MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells. "
            "Leave out the columns that you do not need."
        )


def within_limit(rows: Iterable[T], limit: RowLimit | None = None) -> Iterator[T]:
    """Stop reading soon after the row limit, leaving room for a title and a header."""
    most = _or_default(limit).rows + HEADER_WITHIN
    for count, row in enumerate(rows, 1):
        if count > most:
            check_size(count, limit=limit)
        yield row

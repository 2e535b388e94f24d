"""What people call a table's rows. The API counts them from 1, and a spreadsheet does not."""

import re
from collections.abc import Callable

from pydantic import ConfigDict

from fairsense.contracts.base import Record

# How an iteration's changes and its request name a row.
_COUNTED_ROW = re.compile(r"^(Edited )?row (\d+)(?=, |\.$)")


class RowLabel(Record):
    """A row as its owner finds it in their spreadsheet."""

    number: int
    """As Excel shows it, where a cell of several lines is still one row."""
    sheet: str | None = None
    """Set only if several sheets were read."""
    name: str = ""
    """The row's own reference and title, if the table has columns for them."""

    @property
    def place(self) -> str:
        """Such as `2`, or `2 of Leeds`."""
        return f"{self.number} of {self.sheet}" if self.sheet else str(self.number)

    def title(self, name: str | None = None) -> str:
        """Such as `Row 2 (HF-1 · Cook)`. A `name` takes the place of the row's own."""
        name = name or self.name
        return f"Row {self.place} ({name})" if name else f"Row {self.place}"


class RowLabels(Record):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"labels": [{"number": 2, "name": "HF-1 · Cook"}]}]}
    )

    labels: list[RowLabel]
    """In the order of the results. Empty unless the batch is a table."""


def in_file(file: str | None, title: str) -> str:
    """A row's title where there are several tables, as in `jobs.csv, row 2`."""
    return f"{file}, row{title.removeprefix('Row')}"


def renumbered(text: str, label_of: Callable[[int], RowLabel]) -> str:
    """A line about an iteration, with its row as in the spreadsheet. `label_of` counts from 0."""
    return _COUNTED_ROW.sub(lambda it: f"{it[1] or ''}row {label_of(int(it[2]) - 1).place}", text)

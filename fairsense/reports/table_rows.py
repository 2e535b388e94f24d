"""What to call a table's rows, so that a reader finds them in their own spreadsheet."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from fairsense.contracts.rows import RowLabel
from fairsense.documents.tables.columns import words_of
from fairsense.documents.tables.model import Table

_REFERENCE = re.compile(r"\b(?:id|ref|reference|requisition|req|key)\b|^(?:no|number|code)$")
_TITLE = re.compile(r"\b(?:title|name|role|position|job|vacancy|subject)\b")
_SAMPLE, _LONGEST_NAME = 200, 80


class TableRows:
    def __init__(self, table: Table, text_column: int) -> None:
        self._table, self._text_column = table, text_column
        self._sheet_ends = list(accumulate(table.sheet_rows.values()))

    def label(self, index: int) -> RowLabel:
        sheet = None
        if len(self._sheet_ends) > 1:
            sheet = list(self._table.sheet_rows)[bisect_right(self._sheet_ends, index)]
        cells = (" ".join(self._table.rows[index][column].split()) for column in self._naming)
        name = " · ".join(cell[:_LONGEST_NAME] for cell in cells if cell)
        return RowLabel(number=self._numbers[index], sheet=sheet, name=name)

    @cached_property
    def _numbers(self) -> list[int]:
        table = self._table
        if table.sheet_rows:
            return table.lines
        numbers, extra = [], table.extra_header_lines
        for line, following, cells in zip(
            table.lines, [*table.lines[1:], table.lines[-1] + 1], table.rows, strict=True
        ):
            numbers.append(line - extra)
            # In JSON Lines a cell's line breaks are escaped, and take no line of the file.
            if following - line > 1:
                extra += min(sum(cell.count("\n") for cell in cells), following - line - 1)
        return numbers

    @cached_property
    def _naming(self) -> list[int]:
        sample = self._table.rows[:_SAMPLE]
        short = {
            column: words_of(name)
            for column, name in enumerate(self._table.header)
            if column != self._text_column
            and 0 < sum(len(row[column]) for row in sample) <= _LONGEST_NAME * len(sample)
        }
        # A column that repeats its values, such as a manager's id, tells no rows apart.
        distinct = [c for c in short if 2 * len({row[c] for row in sample}) > len(sample)]
        references = [c for c in distinct if _REFERENCE.search(short[c])]
        references += [c for c in distinct if c == 0]
        titles = [c for c in short if _TITLE.search(short[c]) and c not in references[:1]]
        titles.sort(key=lambda column: "title" not in short[column])
        return [*references[:1], *titles[:1]]

"""Filters, sorts and pages a batch's rows, mostly from their marks alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from fairsense.contracts.base import SEVERITIES, Severity
from fairsense.contracts.rows import RowLabel
from fairsense.kinds import Mark
from fairsense.loop.marks import FLAGGED
from fairsense.reports.plain import for_a_page
from fairsense.reports.stored_run import StoredRun
from fairsense.runs.choices import wording_id
from fairsense.store.searching import Search

PAGE = 50
EXCERPT = 160
_RANKS: dict[str, int] = {level: rank for rank, level in enumerate(SEVERITIES, 1)}


class RowQuery(BaseModel):
    q: str = Field("", max_length=200)
    """Words to find in the text, the file's name or any of the table's columns."""
    outcome: Literal["flagged", "clean", "partial", "failed"] | None = None
    type: str | None = None
    severity: Severity | None = None
    wording: str | None = None
    """The id of a wording. Its rows are listed even if it has been dismissed."""
    sort: Literal["row", "findings", "severity"] = "row"
    descending: bool = False
    offset: int = Field(0, ge=0)


@dataclass(slots=True)
class Row:
    index: int
    status: str
    marks: list[Mark]
    was_flagged: bool
    place: str = ""
    """For a table's row, as a spreadsheet program shows it."""
    name: str = ""
    excerpt: str = ""
    outcome: str = FLAGGED
    note: str = ""

    @property
    def rank(self) -> int:
        return max((_RANKS.get(mark.severity.lower(), 0) for mark in self.marks), default=0)

    @property
    def severity(self) -> str | None:
        return SEVERITIES[self.rank - 1] if self.rank else None

    @property
    def types(self) -> dict[str, str]:
        return {mark.type: mark.type_in_words for mark in self.marks if mark.type}


_OUTCOMES: dict[str | None, Callable[[Row], bool]] = {
    None: lambda row: True,
    "flagged": lambda row: bool(row.marks),
    "clean": lambda row: row.status == "success" and not row.was_flagged,
    "partial": lambda row: row.status == "partial",
    "failed": lambda row: row.status == "failed",
}
_ORDERS: dict[str, Callable[[Row], tuple[int, ...]]] = {
    "row": lambda row: (row.index,),
    "findings": lambda row: (len(row.marks), row.rank),
    "severity": lambda row: (row.rank, len(row.marks)),
}


def browse(source: StoredRun, query: RowQuery) -> tuple[list[Row], int]:
    """One page of the rows that match, and how many match in all."""
    every = (
        Row(index, status, [mark for mark in marks if not mark.dismissed], bool(marks))
        for index, (status, marks) in enumerate(source.marks())
        if not query.wording or query.wording in map(wording_id, marks)
    )
    rows = [row for row in every if _OUTCOMES[query.outcome](row) and _has_mark(row, query)]
    if query.q.strip():
        search = Search(query.q)
        rows = [row for row in rows if search.matches(" ".join(_cells(source, row.index)))]
    rows.sort(key=_ORDERS[query.sort], reverse=query.descending)
    page = rows[query.offset : query.offset + PAGE]
    for row in page:
        _describe(source, row)
    return page, len(rows)


def _has_mark(row: Row, query: RowQuery) -> bool:
    return not (query.type or query.severity) or any(
        query.type in (None, mark.type) and query.severity in (None, mark.severity.lower())
        for mark in row.marks
    )


def _cells(source: StoredRun, index: int) -> list[str]:
    subject = None if source.table else source.intake.subjects[index]
    cells = list(source.table.rows[index]) if source.table else []
    if subject:
        cells = [subject.name or "", subject.text or ""]
    # The text that was read from a file, or that a person has edited, is in the row's result.
    if (subject and subject.text is None) or index in source.turn.texts:
        result = source.at(index + 1).result
        cells[_text_column(source)] = (result and result.get("text")) or ""
    return cells


def _text_column(source: StoredRun) -> int:
    return (source.intake.column or 0) if source.table else 1


def _describe(source: StoredRun, row: Row) -> None:
    cells = _cells(source, row.index)
    row.excerpt = _cut(cells.pop(_text_column(source)), EXCERPT)
    label = source.rows.label(row.index) if source.rows else RowLabel(number=row.index + 1)
    row.name = _cut(label.name or " · ".join(filter(None, cells[:2])), EXCERPT // 2)
    row.place = label.place
    if row.status != "success" or not row.marks:
        document = source.at(row.index + 1)
        row.outcome, row.note = (
            document.outcome,
            _cut(" ".join(map(for_a_page, document.notes)), 2 * EXCERPT),
        )


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}…"

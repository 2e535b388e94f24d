"""A report as tables, for CSV and XLSX."""

from collections.abc import Iterator, Sequence

from fairsense.contracts.base import SEVERITIES, Mark
from fairsense.documents.tables.header import unique_names
from fairsense.loop.marks import DISMISSED
from fairsense.reports.analysed import Analysed
from fairsense.reports.model import Report
from fairsense.reports.view import Cells, Sheet

_OF_ROW = ("status", "findings", "severity", "types", "quotes", "reasons", "suggestions")
_OF_FINDING = ("replacement", "line", "column", "page", "confidence", "source")


def sheets_of(report: Report) -> Sequence[Sheet]:
    """The first sheet is the one that a CSV file holds."""
    [view, *others] = report.views
    detail = view.sheets if view.sheets and not others else [_FINDINGS]
    return [_rows(report), *detail] if any(source.table for source in report.sources) else detail


def _rows(report: Report) -> Sheet:
    """The user's own columns and rows, and ours after them."""
    tables = [source.table for source in report.sources if source.table]
    theirs = list(dict.fromkeys(name for table in tables for name in table.header))
    several = len(report.sources) > 1
    ours = [*(["file"] if several else []), *_OF_ROW, "rewritten_text", "note", "harms"]
    named = unique_names([*theirs, *(f"fairsense_{name}" for name in ours)])

    def lines(document: Analysed) -> Iterator[Cells]:
        points = document.points
        levels = {point.severity for point in points}
        yield [
            *(document.cells.get(name) for name in theirs),
            *([document.file] if several else []),
            document.outcome,
            None if document.status == "failed" else len(points),
            next((level for level in reversed(SEVERITIES) if level in levels), None),
            "; ".join(dict.fromkeys(_type(point) for point in points)),
            _numbered([point.quote for point in points]),
            _numbered([point.reason for point in points]),
            _numbered([point.advice for point in points]),
            document.rewritten,
            document.note,
            "; ".join(dict.fromkeys(point.harm for point in points if point.harm)),
        ]

    return Sheet("Rows", [*theirs, *named[len(theirs) :]], lines)


def _numbered(texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return "\n".join(f"({number}) {text}" for number, text in enumerate(texts, 1) if text)


def _type(mark: Mark) -> str:
    return mark.title or mark.type


def _findings(document: Analysed) -> Iterator[Cells]:
    """A document with no findings has a line too, which says how it went."""
    note = " ".join(filter(None, [*document.notes, document.fields]))
    for mark in [*document.points, *document.dismissed] or [Mark(id="", label="")]:
        facts = {**mark.details, "line": mark.line, "column": mark.column, "page": mark.page}
        if document.line and mark.id:
            facts |= {"line": document.line, "column": None}
        yield [
            *(document.file, document.row, DISMISSED if mark.dismissed else document.outcome),
            *(mark.id, _type(mark), mark.severity, mark.quote, mark.reason, mark.advice),
            *(*map(facts.get, _OF_FINDING), note, mark.harm, "" if document.line else mark.where),
        ]


_FINDINGS = Sheet(
    "Findings",
    (
        *("file", "row", "status", "id", "type", "severity", "quote", "reason", "suggestion"),
        *(*_OF_FINDING, "note", "harm", "where"),
    ),
    _findings,
)

"""Shows a file's format and first rows before it is analysed, so that columns can be chosen."""

from fastapi import APIRouter, UploadFile
from pydantic import Field

from api.audience import worded
from api.routes.batch import TableOptions, read_uploaded_table
from fairsense.contracts.base import Record
from fairsense.documents.formats import Format, sniff
from fairsense.documents.tables.columns import obvious_column

router = APIRouter(tags=["batches"])

ROWS, CELL_LENGTH = 4, 120


class Preview(Record):
    format: Format
    columns: list[str] = Field(default_factory=list)
    """Empty unless the file is a table."""
    column: str | None = None
    """The one obvious column of text, if there is one."""
    rows: list[list[str]] = Field(default_factory=list)
    """The first rows, with long cells cut short."""
    total: int = 0
    sheets: list[str] = Field(default_factory=list)
    """A workbook's visible sheets."""
    sheets_read: list[str] = Field(default_factory=list)
    """The one that the rows are from, or several that have the same columns."""
    warnings: list[str] = Field(default_factory=list)


@router.post("/v1/preview")
def preview_file(file: UploadFile, options: TableOptions) -> Preview:
    """What a file is and, for a table, its columns and first rows. Nothing is stored."""
    data = file.file.read()
    found = sniff(data, file.filename)
    if not found.is_table:
        return Preview(format=found)
    table = read_uploaded_table(data, file.filename, None, options)
    column = obvious_column(table)
    return Preview(
        format=found,
        columns=table.header,
        column=None if column is None else table.header[column],
        rows=[[cell[:CELL_LENGTH] for cell in row] for row in table.rows[:ROWS]],
        total=len(table.rows),
        sheets=table.sheets,
        sheets_read=list(table.sheet_rows),
        warnings=[worded(warning) for warning in table.warnings],
    )

"""Reads Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from fairsense.documents.formats import LOCKED
from fairsense.errors import InputError
from fairsense.tables.header import find_header, make_table
from fairsense.tables.model import Record, Table, within_limit


def read_spreadsheet(data: bytes, wanted: str | None) -> Table | None:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                if records := list(within_limit(_records(book, sheet.name))):
                    return make_table(records, *find_header(records, wanted))
    except PasswordError:
        raise InputError(LOCKED) from None
    except CalamineError:
        raise InputError("The spreadsheet is damaged or cut short. Save it again.") from None
    return None


def _records(book: CalamineWorkbook, name: str) -> Iterator[Record]:
    for line, values in enumerate(book.get_sheet_by_name(name).iter_rows(), 1):
        cells = [f"{v:.15g}" if isinstance(v, float) else str(v) for v in values]
        if any(map(str.strip, cells)):
            yield line, cells

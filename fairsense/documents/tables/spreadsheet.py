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
from fairsense.documents.tables.columns import names_text, same_name, words_of
from fairsense.documents.tables.header import find_header, make_table, unique_names
from fairsense.documents.tables.model import Record, RowLimit, Table, check_size, within_limit
from fairsense.errors import InputError

_DAMAGE = (CalamineError, ValueError, OSError)


def read_spreadsheet(
    data: bytes, wanted: str | None, sheet: str | None, header: bool | None, limit: RowLimit | None
) -> Table | None:
    """Read the sheet named, or the one with the text and all that share its header.

    None means that no sheet has any rows.
    """
    tables: dict[str, Table] = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        visible = [each.name for each in grids if each.visible == SheetVisibleEnum.Visible]
        for name in [_named(sheet, [each.name for each in grids])] if sheet else visible:
            if records := list(within_limit(_records(book, name), limit)):
                table = make_table(records, find_header(records, wanted, header), limit)
                if table.rows:
                    table.sheet_rows[name] = len(table.rows)
                    tables[name] = table
    except PasswordError:
        raise InputError(LOCKED) from None
    except _DAMAGE:
        raise InputError("The spreadsheet is damaged or cut short. Save it again.") from None
    if not tables:
        return None
    table = _chosen(tables, wanted)
    check_size(len(table.rows), limit=limit)
    table.sheets = visible
    return table


def _named(wanted: str, names: list[str]) -> str:
    """The sheet with this name, in any letter case, or else with this number, counting from 1."""
    alike = [name for name in names if name == wanted] or [
        name for name in names if same_name(name, wanted)
    ]
    numbered = [name for number, name in enumerate(names, 1) if str(number) == wanted]
    if not (found := alike or numbered):
        listed = ", ".join(map(repr, names))
        raise InputError(f"The workbook has no sheet {wanted!r}. Its sheets are {listed}.")
    return found[0]


def _records(book: CalamineWorkbook, name: str) -> Iterator[Record]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if not sheet.start:
        return
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = list(map(_as_text, values))
        if any(map(str.strip, cells)):
            yield line, cells


def _as_text(value: object) -> str:
    """A cell's value, whatever its number format. A spreadsheet keeps 15 digits of a number."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _chosen(sheets: dict[str, Table], wanted: str | None) -> Table:
    main = max(sheets.values(), key=lambda table: _merit(table, wanted))
    names = sorted(map(words_of, main.header))
    alike = {
        name: table
        for name, table in sheets.items()
        if sorted(map(words_of, table.header)) == names
    }
    table = _stacked(main.header, alike) if len(alike) > 1 else main
    if others := [repr(name) for name in sheets if name not in alike]:
        table.warnings.append(
            f"Sheets with other columns were not analysed: {', '.join(others)}. "
            "Choose one with --sheet or the option `sheet`."
        )
    return table


def _merit(table: Table, wanted: str | None) -> tuple[bool, int]:
    """A cover note or a look-up list often comes before the sheet with the text."""
    size = sum(len(cell) for row in table.rows for cell in row if " " in cell)
    # A usual name counts, but a short key with a "Description" must not beat the data itself.
    weight = 4 if any(map(names_text, table.header)) else 1
    return bool(wanted and any(same_name(name, wanted) for name in table.header)), size * weight


def _ranked(names: list[str]) -> list[int]:
    """The columns' indexes by name. Names may have the same words, as "C" and "C++" do."""
    return sorted(range(len(names)), key=lambda at: (words_of(names[at]), names[at].casefold()))


def _stacked(header: list[str], sheets: dict[str, Table]) -> Table:
    stack = Table(unique_names([*header, "sheet"]), [], [])
    for name, table in sheets.items():
        pairs = zip(_ranked(header), _ranked(table.header), strict=True)
        order = [own for _, own in sorted(pairs)]
        stack.rows += ([*(row[index] for index in order), name] for row in table.rows)
        stack.lines += table.lines
        stack.sheet_rows |= table.sheet_rows
        stack.warnings += (f"Sheet {name!r}: {warning}" for warning in table.warnings)
    return stack

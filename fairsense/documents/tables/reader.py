"""Reads a table from a file of any of the formats, and writes one as CSV."""

import csv
import io
import re

from fairsense.documents.formats import Format, sniff
from fairsense.documents.tables.delimited import read_delimited
from fairsense.documents.tables.json_lines import read_json_lines
from fairsense.documents.tables.model import RowLimit, Table
from fairsense.documents.tables.spreadsheet import read_spreadsheet
from fairsense.documents.text import decode
from fairsense.errors import InputError

NO_ROWS = "The table has no rows. Put one text in each row below the header."
_FENCE = re.compile(r"\A```\w*|```\s*\Z")


def read_table(
    data: bytes,
    name: str | None,
    column: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    limit: RowLimit | None = None,
) -> Table:
    """Read a file's rows. `column`, if the user named one, helps to find the header and sheet."""
    found = sniff(data, name)
    if found is Format.XLSX:
        table = read_spreadsheet(data, column, sheet, header, limit)
    elif found.is_table or found is Format.TEXT:
        text = unfenced(decode(data))
        if is_delimited(found, text):
            table = read_delimited(text, column, header, limit)
        elif not (table := read_json_lines(text, limit)):
            raise InputError('No line of the file is a JSON object, such as {"text": "..."}.')
    else:
        raise InputError(
            f"The file is not a table ({found}). "
            "Send CSV, TSV, XLSX or JSON Lines, or have it analysed as one document."
        )
    if not table or not table.rows:
        raise InputError(NO_ROWS)
    return table


def is_delimited(found: Format, start: str) -> bool:
    """Whether a file of this format, which starts with this text, is CSV or its kin."""
    return found in (Format.CSV, Format.TEXT) and not start.lstrip().startswith('{"')


def unfenced(text: str) -> str:
    """A table copied from a chat keeps its Markdown fence. Line numbers stay as they are."""
    return _FENCE.sub("", text) if text.startswith("```") else text


def as_csv(table: Table) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([table.header, *table.rows])
    return text.getvalue()

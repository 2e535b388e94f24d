"""Reads JSON Lines, or one JSON array, as a table."""

import json
from collections.abc import Iterator
from typing import Any

from fairsense.documents.tables.header import unique_names
from fairsense.documents.tables.model import RowLimit, Table, check_size
from fairsense.documents.text import LINE, with_unix_line_ends, with_whole_characters

_BROKEN = object()


def read_json_lines(text: str, limit: RowLimit | None = None) -> Table | None:
    """Read one row from each line. None means that no line holds a row."""
    table = Table([], [], [])
    columns: dict[str, int] = {}
    for line, value in _values(text):
        fields = {"text": value} if isinstance(value, str) else value
        cells: dict[int, str] = {}
        if isinstance(fields, dict):
            for name, cell in _flattened(fields):
                # JSON can spell half of a surrogate pair, as in a tweet that was cut short.
                cells[columns.setdefault(name, len(columns))] = with_whole_characters(cell)
        else:
            what = "valid JSON" if value is _BROKEN else "a JSON object"
            table.errors[len(table.rows)] = f"Line {line} is not {what}. Mend it and send it again."
        table.rows.append([cells.get(index, "") for index in range(len(columns))])
        table.lines.append(line)
        check_size(len(table.rows), len(columns), limit)
    for row in table.rows:
        row += [""] * (len(columns) - len(row))
    table.header = unique_names([with_whole_characters(name).strip() for name in columns])
    return table if columns else None


def _values(text: str) -> Iterator[tuple[int, Any]]:
    whole = _parsed(text)
    if isinstance(whole, dict):
        # An export may wrap its rows: {"count": 2, "items": [{...}, {...}]}.
        lists = [each for each in whole.values() if isinstance(each, list) and each]
        prose = any(isinstance(each, str) and each.count(" ") > 3 for each in whole.values())
        wrapped = len(lists) == 1 and isinstance(lists[0][0], dict) and not prose
        whole = lists[0] if wrapped else [whole]
    if isinstance(whole, list):
        yield from enumerate(whole, 1)
        return
    for number, line in enumerate(LINE.finditer(with_unix_line_ends(text)), 1):
        if content := line[0].strip().strip("\ufeff\x1a").removesuffix(","):
            yield number, _parsed(content)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return _BROKEN


def _flattened(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, str):
            yield prefix + name, value
        elif isinstance(value, dict) and value and prefix.count(".") < 3:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, "" if value is None else json.dumps(value, ensure_ascii=False)

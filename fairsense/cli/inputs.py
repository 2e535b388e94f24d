"""Turns the command line's files, folders and text into runs."""

import codecs
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairsense.cli.folders import NO_PROSE, Selection
from fairsense.client.blocking import FairSense, RunHandle
from fairsense.client.files import read_file
from fairsense.errors import InputError, LimitError

if TYPE_CHECKING:
    from fairsense.documents.formats import Format
    from fairsense.documents.tables.model import Table

# Several files go as one batch, so that one id picks them all up again.
BATCH_FILES, BATCH_BYTES = 900, 40 * 2**20
# Where no column of a table stands out, each that has a cell with this many words is analysed.
PROSE_WORDS = 3
# Addresses, paths and codes are not words.
_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?![\w@/]|\.\w)")

Named = tuple[str, bytes]


class Starter:
    """Starts runs, and notes in the selection which files each has and which were left out."""

    def __init__(
        self, client: FairSense, kind: str, column: str | None, options: dict[str, Any]
    ) -> None:
        self._client, self._kind, self._column, self._options = client, kind, column, options

    def text(self, text: str) -> Iterator[RunHandle]:
        if not text.strip():
            raise InputError("The text is blank. Give some text to analyse.")
        yield self._client.start(text, self._kind, **self._options)

    def files(self, chosen: Selection) -> Iterator[RunHandle]:
        runs = map(self._alone, chosen.paths) if chosen.is_single else self._several(chosen)
        for handle, paths in runs:
            chosen.sent[handle.run_id] = paths
            yield handle

    def _alone(self, path: Path) -> tuple[RunHandle, list[Path]]:
        from fairsense.documents.formats import sniff

        name, data = file = read_input(path)
        with _about(name):
            if sniff(data, name).is_table or self._column:
                return self._table(file, self._column), [path]
        return self._client.start_file(file, self._kind, **self._options), [path]

    def _table(self, file: Named, column: str | None, sheet: str | None = None) -> RunHandle:
        options = self._options | ({"sheet": sheet} if sheet else {})
        return self._client.start_files([file], self._kind, column, **options)

    def _several(self, chosen: Selection) -> Iterator[tuple[RunHandle, list[Path]]]:
        """No file stops the others."""
        waiting: dict[Path, Named] = {}
        size = 0
        for path in chosen.paths:
            try:
                name, data = file = read_input(path)
                format = _format_of(file)
                if format and format.is_table:
                    with _about(name):
                        handles = self._stray_table(file, self._options.get("sheet"))
                    yield from ((handle, [path]) for handle in handles)
                    if not handles:
                        chosen.skip(path, NO_PROSE)
                    continue
            except InputError as error:
                chosen.unread.append(str(error))
                continue
            if _has_no_prose(data, format):
                chosen.skip(path, NO_PROSE)
                continue
            if waiting and (len(waiting) == BATCH_FILES or size + len(data) > BATCH_BYTES):
                yield self._batch(waiting)
                waiting, size = {}, 0
            waiting[path], size = file, size + len(data)
        if waiting:
            yield self._batch(waiting)

    def _batch(self, files: dict[Path, Named]) -> tuple[RunHandle, list[Path]]:
        handle = self._client.start_files(list(files.values()), self._kind, **self._options)
        return handle, list(files)

    def _stray_table(self, file: Named, sheet: str | None) -> list[RunHandle]:
        """Among other files, a table may well be a list of figures, or have several texts."""
        from fairsense.documents.tables.reader import NO_ROWS, read_table

        try:
            table = read_table(file[1], file[0], self._column, sheet, self._options.get("header"))
        except InputError as error:
            if str(error) == NO_ROWS:
                return []
            raise
        if sheet is None and set(table.sheets) - set(table.sheet_rows):
            return [handle for each in table.sheets for handle in self._stray_table(file, each)]
        return [self._table(file, column, sheet) for column in _text_columns(table, self._column)]


def _text_columns(table: "Table", wanted: str | None) -> list[str | None]:
    """None leaves the choice to the service."""
    from fairsense.documents.tables.columns import obvious_column, same_name

    if wanted and any(same_name(name, wanted) for name in table.header):
        return [wanted]
    columns = list(zip(*table.rows, strict=True))
    if (obvious := obvious_column(table)) is not None:
        return [None] if table.errors or any(map(str.isalpha, "".join(columns[obvious]))) else []
    return [
        name
        for name, cells in zip(table.header, columns, strict=True)
        if any(len(_WORD.findall(cell)) >= PROSE_WORDS for cell in cells)
    ]


def read_input(path: Path, is_table: bool = False) -> Named:
    if str(path) == "-":
        return "stdin", sys.stdin.buffer.read()
    from fairsense.settings import get_settings

    settings = get_settings()
    setting = "max_table_mb" if is_table else "max_upload_mb"
    most = getattr(settings, setting)
    if not settings.url and path.is_file() and path.stat().st_size > most * 2**20:
        raise LimitError(
            f"{path} is larger than the limit of {most:g} MB. "
            f"Split it, or raise FAIRSENSE_{setting.upper()}."
        )
    return read_file(path)


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def _format_of(file: Named) -> "Format | None":
    """A file of no known format is sent all the same, and fails in its place."""
    from fairsense.documents.formats import sniff

    with suppress(InputError):
        return sniff(file[1], file[0])
    return None


def _has_no_prose(data: bytes, format: "Format | None") -> bool:
    from fairsense.documents.markup.reader import read_source
    from fairsense.documents.text import decode

    if format is None:
        return not data.removeprefix(codecs.BOM_UTF8).strip()
    with suppress(InputError):
        if format.is_source:
            document = read_source(decode(data), format).document
            return not document.text.strip() and not document.gaps
    return False

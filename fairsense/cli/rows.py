"""The command line names a table's rows as the spreadsheet does, and the API counts from 1."""

from collections.abc import Callable
from functools import cache

import click

from fairsense.client.blocking import RunHandle
from fairsense.contracts.rows import RowLabel, renumbered
from fairsense.errors import InputError

row_flag = click.option(
    "--row", metavar="N", help="A table's row, numbered as in the results; or the Nth file."
)


def position_of(handle: RunHandle, row: str | None) -> int | None:
    """The API's number for the value of `--row`."""
    if row is None:
        return None
    wanted = row.strip()
    if not (labels := handle.labels()):
        if not wanted.isdecimal():
            raise InputError(f"--row takes a number from 1, not {wanted!r}.")
        return int(wanted)
    for position, label in enumerate(labels, 1):
        if label.place.casefold() == wanted.casefold():
            return position
    raise InputError(
        f"The table has no row {wanted!r} among those that were read. "
        f"They go from {labels[0].place!r} to {labels[-1].place!r}."
    )


def renumberer(handle: RunHandle) -> Callable[[str], str]:
    """Gives a line about an iteration the spreadsheet's number for its row."""
    labels = cache(handle.labels)

    def label_of(index: int) -> RowLabel:
        return labels()[index] if labels() else RowLabel(number=index + 1)

    return lambda line: renumbered(line, label_of)

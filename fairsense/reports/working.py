"""What a run's page says about the work on it: the last choice, the last edit, the file to take."""

import re
from typing import NamedTuple

from fairsense.contracts.display import counted
from fairsense.contracts.rows import renumbered
from fairsense.contracts.runs import Iteration
from fairsense.documents.formats import Format
from fairsense.reports.analysed import Analysed
from fairsense.reports.stored_run import StoredRun
from fairsense.store.choices import Change, State

_DONE: dict[State, str] = {
    "open": "cleared the choice on",
    "accepted": "accepted",
    "dismissed": "dismissed",
    "known": "a baseline set aside",
}
_ROW = re.compile(r"^row \d+, ")


class LastChoice(NamedTuple):
    revision: int
    words: str


class Check(NamedTuple):
    cured: list[str]
    new: list[str]


class Download(NamedTuple):
    format: str
    label: str


def last_choice(source: StoredRun, row: int | None = None) -> LastChoice | None:
    """The latest choice that can be undone. For a row, from 1, only one that bears on it."""
    for number, change in source.choices.undoable().items():
        if row is None or not change.marks or row - 1 in change.rows:
            return LastChoice(number, _in_words(change))
    return None


def _in_words(change: Change) -> str:
    said = [
        f"{_DONE[state]} {marks[0].label if len(marks) == 1 else counted(len(marks), 'finding')}"
        for state, marks in change.marks.items()
    ]
    if states := list(change.wordings.values()):
        what = change.label if len(states) == 1 else counted(len(states), "wording")
        said.append(f"{_DONE[states[0]]} {what} everywhere")
    if change.only_accepted is not None:
        said.append("make only accepted changes" if change.only_accepted else "make all changes")
    return "; ".join(said)


def last_check(source: StoredRun, iterations: list[Iteration], row: int | None) -> Check | None:
    """What the latest turn cured, if it checked an edit. For a row, from 1, an edit of that row."""
    edit = next((each for each in reversed(iterations) if each.request), None)
    if not (edit and edit.edited) or source.run.error:
        return None
    if row is None:
        return Check(*(with_places(source, labels) for labels in (edit.removed, edit.added)))
    if source.turn.rows != [row - 1]:
        return None
    return Check(*([_ROW.sub("", it) for it in labels] for labels in (edit.removed, edit.added)))


def with_places(source: StoredRun, labels: list[str]) -> list[str]:
    """Labels that name a table's row as the page does, by its number in the spreadsheet."""
    if (rows := source.rows) is None:
        return labels
    return [renumbered(label, rows.label) for label in labels]


def main_download(source: StoredRun, document: Analysed | None) -> Download | None:
    """The user's own file with its corrections, for one document or for a whole batch."""
    if "bias_text" not in source.kinds or source.brief.options.dry_run:
        return None
    if source.table:
        is_csv = (source.intake.name or "").lower().endswith(".csv")
        label = "Download spreadsheet with corrections"
        return None if document else Download("csv" if is_csv else "xlsx", label)
    if document is None:
        return Download("marked", "Download corrected files")
    if not (document.file and document.result):
        return None
    format = source.original(document)[1]
    if format is Format.PDF:
        return Download("marked", "Download marked PDF")
    return Download("marked", "Download corrected file") if format.can_be_marked else None

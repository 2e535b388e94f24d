"""The log of what people have decided about a run's findings. Entries are only ever added."""

import time
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, insert, select

from fairsense.contracts.base import Mark
from fairsense.errors import UnavailableError
from fairsense.store.database import Database
from fairsense.store.runs import RunRecord, change_run, find_run
from fairsense.store.tables import choices

State = Literal["open", "accepted", "dismissed", "known"]
"""A finding is `known` when a baseline dismissed it."""


class Change(BaseModel):
    turn: int
    """The first turn that was asked for with this change in force."""
    marks: dict[State, list[Mark]] = Field(default_factory=dict)
    wordings: dict[str, State] = Field(default_factory=dict)
    only_accepted: bool | None = None
    undoes: int | None = None
    """The number of the change that this one takes back."""
    edited_row: int | None = None
    """This row's text has changed, so `marks` replaces all that was chosen among its findings."""
    label: str = ""
    """That of the first of its wordings."""
    key: str | None = None
    """The idempotency key that the request came with."""
    alters_result: bool = False
    """It dismisses or restores a finding."""

    @property
    def rows(self) -> set[int]:
        return {mark.row for marks in self.marks.values() for mark in marks}


@dataclass
class Proposal:
    """A change, with the tally that it gives. It holds only while the run stays as it was seen."""

    seen: RunRecord
    change: Change
    tally: dict[str, Any] | None
    changed: int = 0


class OutdatedError(UnavailableError):
    """Another request changed the run after this one had read it."""

    def __init__(self) -> None:
        super().__init__("The run was changed by another request. Try again.", retry_after=1)


class ChoiceLog:
    """A change's number is the run's `revision` once it has been added."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def changes(self, run_id: str, revision: int) -> list[Change]:
        query = select(choices.c.body).where(
            choices.c.run_id == run_id, choices.c.number <= revision
        )
        with self._database.reading() as db:
            found = db.scalars(query.order_by(choices.c.number))
            return list(map(Change.model_validate_json, found))

    def add(self, proposal: Proposal) -> RunRecord:
        with self._database.writing() as db:
            return add_change(db, find_run(db, proposal.seen.run_id, lock=True), proposal)


def add_change(db: Connection, locked: RunRecord, proposal: Proposal) -> RunRecord:
    seen, number = proposal.seen, locked.revision + 1
    if (locked.revision, locked.turn, locked.done_turn) != (
        seen.revision,
        seen.turn,
        seen.done_turn,
    ):
        raise OutdatedError
    body = proposal.change.model_dump_json(exclude_defaults=True)
    db.execute(insert(choices), {"run_id": locked.run_id, "number": number, "body": body})
    # Retention counts from the last work on a run. A live one's time is that of its turn's start.
    at = locked.updated_at if locked.status == "running" else time.time()
    values = {"revision": number, "tally": proposal.tally, "updated_at": at}
    change_run(db, locked.run_id, values)
    return replace(locked, revision=number, tally=proposal.tally, updated_at=at)

"""A run's turns: the request, then each refinement, review or retry, applied in order.

The run's row is locked for each change, so requests that race are queued or refused, never lost.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import to_json
from sqlalchemy import Connection, bindparam, insert, select

from fairsense.contracts.runs import COMPLETE, ENDED, ERROR, WAITING, Event, RunStatus
from fairsense.contracts.steps import Action
from fairsense.errors import NotFoundError
from fairsense.kinds import Brief
from fairsense.store.choices import OutdatedError, Proposal, add_change
from fairsense.store.database import Database
from fairsense.store.journal import Journal
from fairsense.store.runs import RunRecord, change_run, check_room, check_same_request, find_run
from fairsense.store.secrets import Secrets
from fairsense.store.tables import turns

_FIND = select(turns.c.body).where(
    turns.c.run_id == bindparam("run"), turns.c.number == bindparam("turn")
)


class TurnRecord(BaseModel):
    action: Action
    brief: Brief
    """All that has been asked so far, not only this turn's changes."""
    changed: dict[str, Any] = Field(default_factory=dict)
    """The options changed since the start. They override a batch item's own."""
    request: str | None = None
    """This turn's request, in words."""
    rows: list[int] | None = Field(default_factory=list[int])
    """The finished rows of a batch to redo. None means all of them."""
    only_filters: bool = False
    """It changes what is dismissed, and runs no analysis."""
    texts: dict[int, str] = Field(default_factory=dict)
    """For each row whose text has been edited so far, the name of the stored text."""
    replaced: tuple[str | None, str] | None = None
    """For a turn that brings an edit: the names of the row's text and of the file before it."""
    asked_at: float | None = None
    review: bool = False
    """Whether to wait for a person afterwards."""
    key: str | None = None
    """The idempotency key that the request came with."""
    request_hash: str | None = None

    @property
    def is_edit(self) -> bool:
        return self.replaced is not None

    def edits(self, row: int) -> bool:
        return self.is_edit and self.rows == [row]


@dataclass
class Ending:
    status: RunStatus
    message: str
    values: dict[str, Any]
    """Other columns of the run to set. With `revision`, they hold only at that revision."""
    error_type: str | None = None
    skip_events: int = 0
    may_hold_secret: bool = True


class Turns:
    def __init__(self, database: Database, journal: Journal, secrets: Secrets) -> None:
        self._database, self._journal, self._secrets = database, journal, secrets

    def get(self, run_id: str, number: int) -> TurnRecord:
        with self._database.reading() as db:
            return _turn(db, run_id, number)

    def all(self, run_id: str) -> list[TurnRecord]:
        query = select(turns.c.body).where(turns.c.run_id == run_id).order_by(turns.c.number)
        with self._database.reading() as db:
            return list(map(TurnRecord.model_validate_json, db.scalars(query)))

    def request(
        self,
        run_id: str,
        decide: Callable[[RunRecord, TurnRecord], TurnRecord | None],
        key: str | None = None,
        request_hash: str | None = None,
        proposal: Proposal | None = None,
    ) -> RunRecord:
        """Add the turn that `decide` makes of the run and its latest turn, unless that is None.

        A proposal is recorded with the turn, or not at all.
        A request with an idempotency key that an earlier turn has adds nothing.
        """
        with self._database.writing() as db:
            run = find_run(db, run_id, lock=True)
            if key and (earlier := _turn_with_key(db, run_id, key)):
                check_same_request(earlier.request_hash in (None, request_hash))
                return run
            turn = decide(run, _turn(db, run_id, run.turn))
            if turn is None:
                return run
            if run.status != "running" and turn.action in ("refine", "retry"):
                check_room(db, run.tenant)
            if proposal:
                run = add_change(db, run, proposal)
            number, turn.asked_at = run.turn + 1, time.time()
            turn.key, turn.request_hash = key, request_hash
            db.execute(
                insert(turns), {"run_id": run_id, "number": number, "body": turn.model_dump_json()}
            )
            values = {"turn": number, "status": "running", "error": None, "error_type": None}
            if turn.action == "cancel":
                values["cancel_turn"] = number
            return _change(db, run, values)

    def cancel_running(self, run_id: str) -> RunRecord:
        """Mark every turn asked for so far as cancelled. The workflow then ends them."""
        with self._database.writing() as db:
            run = find_run(db, run_id, lock=True)
            return _change(db, run, {"cancel_turn": run.turn}) if run.status == "running" else run

    def finish(
        self, run_id: str, number: int, events: Sequence[Event], ending: Ending
    ) -> RunRecord:
        """End a turn, once. The run itself ends only if no later turn is waiting."""
        with self._database.writing() as db:
            run = find_run(db, run_id, lock=True)
            if run.done_turn >= number:
                return run
            if ending.values.get("revision", run.revision) != run.revision:
                raise OutdatedError
            self._journal.add_events_in(db, events)
            done = max(number, run.cancel_turn) if ending.status == "cancelled" else number
            values = {**ending.values, "done_turn": done, "reserved_tokens": 0}
            if run.turn == done:
                values["status"] = ending.status
                if ending.may_hold_secret and ending.status in ENDED:
                    # Once the row is unlocked, a retry may store a new secret.
                    self._secrets.erase(run_id)
                if ending.error_type:
                    error = ending.message.replace("\0", "")  # PostgreSQL refuses a NUL
                    values |= {"error": error, "error_type": ending.error_type}
                after = self._journal.last_event_in(db, run_id) + ending.skip_events
                self._journal.add_events_in(db, [_last_event(run_id, after + 1, number, ending)])
            return _change(db, run, values)


def _turn(db: Connection, run_id: str, number: int) -> TurnRecord:
    body = db.scalar(_FIND, {"run": run_id, "turn": number})
    if body is None:
        raise NotFoundError("The run has been deleted.")
    return TurnRecord.model_validate_json(body)


def _turn_with_key(db: Connection, run_id: str, key: str) -> TurnRecord | None:
    # The search spares parsing every turn, with its options, while the lock is held.
    holds_key = turns.c.body.contains(to_json(key).decode(), autoescape=True)
    found = db.scalars(select(turns.c.body).where(turns.c.run_id == run_id, holds_key)).all()
    return next((t for t in map(TurnRecord.model_validate_json, found) if t.key == key), None)


def _change(db: Connection, run: RunRecord, values: dict[str, Any]) -> RunRecord:
    values = {**values, "updated_at": time.time()}
    change_run(db, run.run_id, values)
    return RunRecord(**vars(run) | values)


def _last_event(run_id: str, number: int, turn: int, ending: Ending) -> Event:
    context: dict[str, Any] = {"message": ending.message, "status": ending.status, "turn": turn}
    if ending.error_type:
        context["error_type"] = ending.error_type
    return Event(
        id=number,
        run_id=run_id,
        timestamp=time.time(),
        event={"completed": COMPLETE, "waiting_review": WAITING}.get(ending.status, ERROR),
        level="error" if ending.error_type else "info",
        context=context,
    )

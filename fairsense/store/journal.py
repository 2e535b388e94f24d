"""What a run has done so far: its events and its iterations."""

from collections.abc import Sequence

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, func, select

from fairsense.contracts.runs import Event, Iteration
from fairsense.store.database import Database
from fairsense.store.tables import events, iterations

_EVENTS = (
    select(events.c.number, events.c.body)
    .where(events.c.run_id == bindparam("run"), events.c.number > bindparam("after"))
    .order_by(events.c.number)
)
_LAST_EVENT = select(func.max(events.c.number)).where(events.c.run_id == bindparam("run"))
_ITERATIONS = (
    select(iterations).where(iterations.c.run_id == bindparam("run")).order_by(iterations.c.number)
)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def events(self, run_id: str, after: int) -> list[Event]:
        with self._database.reading() as db:
            found = db.execute(_EVENTS, {"run": run_id, "after": after}).all()
        return [
            Event.model_validate({**from_json(body), "run_id": run_id, "id": number})
            for number, body in found
        ]

    def last_event(self, run_id: str) -> int:
        with self._database.reading() as db:
            return self.last_event_in(db, run_id)

    def last_event_in(self, db: Connection, run_id: str) -> int:
        return db.scalar(_LAST_EVENT, {"run": run_id}) or 0

    def add_events(self, added: Sequence[Event]) -> None:
        with self._database.writing() as db:
            self.add_events_in(db, added)

    def add_events_in(self, db: Connection, added: Sequence[Event]) -> None:
        rows = [
            {
                "run_id": event.run_id,
                "number": event.id,
                "body": event.model_dump_json(exclude={"run_id", "id"}, exclude_defaults=True),
            }
            for event in added
        ]
        self._database.upsert(db, events, rows)

    def iterations(
        self, run_id: str, before_turn: int | None = None
    ) -> list[tuple[Iteration, str]]:
        """Each iteration, with the key of the blob that holds its response."""
        with self._database.reading() as db:
            return [
                (Iteration.model_validate_json(row.body), row.response_key)
                for row in db.execute(_ITERATIONS, {"run": run_id})
                if before_turn is None or row.turn < before_turn
            ]

    def result_of(self, run_id: str, number: int) -> tuple[int, str] | None:
        """The turn that made an iteration, and the key of its response."""
        query = select(iterations.c.turn, iterations.c.response_key).where(
            iterations.c.run_id == run_id, iterations.c.number == min(max(number, 0), 2**31 - 1)
        )
        with self._database.reading() as db:
            found = db.execute(query).first()
        return (found.turn, found.response_key) if found else None

    def add_iterations(
        self, run_id: str, turn: int, added: Sequence[tuple[Iteration, str]]
    ) -> None:
        rows = [
            {
                "run_id": run_id,
                "number": iteration.number,
                "turn": turn,
                "body": iteration.model_dump_json(),
                "response_key": key,
            }
            for iteration, key in added
        ]
        with self._database.writing() as db:
            self._database.upsert(db, iterations, rows)

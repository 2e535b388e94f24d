"""The results of a batch, one for each row."""

from collections.abc import Collection, Iterator, Sequence
from itertools import starmap

from pydantic import TypeAdapter
from sqlalchemy import func, select, update

from fairsense.contracts.runs import Response
from fairsense.kinds import Mark
from fairsense.store.database import Database
from fairsense.store.packing import pack, unpack
from fairsense.store.tables import batch_rows

_MARKS = TypeAdapter(list[Mark])
_RESPONSE = batch_rows.c.packed, batch_rows.c.response


def _response(packed: bytes | None, text: str) -> Response:
    return Response.model_validate_json(text or unpack(packed or b""))


class Rows:
    """A row that is to be redone is marked stale, and keeps its result until it has a new one."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, run_id: str, results: Sequence[tuple[int, Response, list[Mark]]]) -> None:
        """Store rows' results. A failure never replaces a result: that row stays stale."""
        rows = [
            {
                "run_id": run_id,
                "row": row,
                "status": response.result.status if response.result else "planned",
                "stale": False,
                "marks": _MARKS.dump_json(
                    [mark.short() for mark in marks], exclude_defaults=True
                ).decode(),
                "packed": pack(response.model_dump_json(exclude_none=True).encode()),
                "response": "",
            }
            for row, response, marks in results
        ]
        failed = [row["row"] for row in rows if row["status"] == "failed"]
        good = select(batch_rows.c.row).where(
            batch_rows.c.run_id == run_id,
            batch_rows.c.row.in_(failed),
            batch_rows.c.status.in_(["success", "partial"]),
        )
        with self._database.writing() as db:
            kept = set(db.scalars(good)) if failed else set()
            self._database.upsert(db, batch_rows, [row for row in rows if row["row"] not in kept])

    def reopen(self, run_id: str, rows: Sequence[int] | None, unfinished: bool) -> None:
        """Mark rows as stale (None: all of them), and perhaps the failed and partial ones too."""
        stale = update(batch_rows).where(batch_rows.c.run_id == run_id).values(stale=True)
        with self._database.writing() as db:
            db.execute(stale if rows is None else stale.where(batch_rows.c.row.in_(rows)))
            if unfinished:
                db.execute(stale.where(batch_rows.c.status.in_(["failed", "partial"])))

    def finished(self, run_id: str) -> set[int]:
        query = select(batch_rows.c.row).where(batch_rows.c.run_id == run_id, ~batch_rows.c.stale)
        with self._database.reading() as db:
            return set(db.scalars(query))

    def failures(self, run_id: str) -> Iterator[Response]:
        query = select(*_RESPONSE).where(
            batch_rows.c.run_id == run_id, batch_rows.c.status == "failed"
        )
        with self._database.streaming() as db:
            found = db.execute(query.order_by(batch_rows.c.row).execution_options(yield_per=2000))
            yield from starmap(_response, found)

    def count(self, run_id: str) -> int:
        query = select(func.count()).where(batch_rows.c.run_id == run_id, ~batch_rows.c.stale)
        with self._database.reading() as db:
            return db.scalar(query) or 0

    def page(self, run_id: str, first: int, last: int, stale: bool) -> dict[int, Response]:
        query = select(batch_rows.c.row, *_RESPONSE).where(
            batch_rows.c.run_id == run_id, batch_rows.c.row.between(first, last)
        )
        with self._database.reading() as db:
            found = db.execute(query if stale else query.where(~batch_rows.c.stale))
            return {row: _response(packed, text) for row, packed, text in found}

    def marks(
        self, run_id: str, rows: Collection[int] | None = None
    ) -> Iterator[tuple[int, str, list[Mark]]]:
        """The number, status and marks of these rows, or of all, in order."""
        columns = batch_rows.c
        query = select(columns.row, columns.status, columns.marks).where(columns.run_id == run_id)
        if rows is not None:
            query = query.where(columns.row.in_(rows))
        with self._database.streaming() as db:
            found = db.execute(query.order_by(columns.row).execution_options(yield_per=2000))
            for row, status, marks in found:
                yield row, status, _MARKS.validate_json(marks)

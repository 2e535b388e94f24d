"""Run records: adding, finding, listing and retiring them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    exc,
    func,
    insert,
    select,
    update,
)

from fairsense.contracts.runs import ENDED, RunStatus
from fairsense.errors import InputError, NotFoundError, RateLimitedError
from fairsense.settings import get_settings
from fairsense.store.database import Database, take_turns
from fairsense.store.searching import Search
from fairsense.store.tables import runs, turns
from fairsense.store.uploads import adopt

# A deleted run keeps a blank row for a while, so that whatever was in flight is erased too.
DELETED = "deleted"
_RETIRED = {"status": DELETED, "title": "", "body_hash": "", "idempotency_key": None, "error": None}
# A search for fewer characters than this would match some run's id by chance.
SHORTEST_ID = 6

# Building a statement takes longer than running it, so those that every run needs are kept.
_FIND = select(runs).where(runs.c.run_id == bindparam("run"))
_LOCK = _FIND.with_for_update()
_CHANGE = update(runs).where(runs.c.run_id == bindparam("run"))
_ADD, _ADD_TURN = insert(runs), insert(turns)
_IN_FLIGHT = select(func.count()).where(
    runs.c.status == "running", runs.c.tenant == bindparam("tenant")
)


@dataclass(kw_only=True)
class RunRecord:
    run_id: str
    tenant: str
    idempotency_key: str | None
    body_hash: str
    kind: str
    title: str
    created_at: float
    updated_at: float
    status: RunStatus = "running"
    turn: int = 1
    sent_turn: int = 0
    done_turn: int = 0
    cancel_turn: int = 0
    result_turn: int | None = None
    revision: int = 0
    total_rows: int = 0
    progress: dict[str, Any] | None = None
    tally: dict[str, Any] | None = None
    error: str | None = None
    error_type: str | None = None
    llm_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    reserved_tokens: int = 0


def find_run(
    db: Connection, run_id: str, tenant: str | None = None, lock: bool = False
) -> RunRecord:
    """Another tenant's run gives the same error as one that does not exist."""
    row = None
    if run_id.isprintable():
        row = db.execute(_LOCK if lock else _FIND, {"run": run_id}).mappings().first()
    if row is None or row["status"] == DELETED or tenant not in (None, row["tenant"]):
        raise NotFoundError("There is no run with that id. `fairsense runs list` shows the runs.")
    return RunRecord(**row)


def change_run(db: Connection, run_id: str, values: dict[str, Any]) -> None:
    db.execute(_CHANGE, {"run": run_id, **values})


def check_room(db: Connection, tenant: str) -> None:
    """Call this in the transaction that sets a run going, so that no race passes the cap."""
    if cap := get_settings().tenant_runs_in_flight:
        take_turns(db, f"tenant {tenant}")
        if db.execute(_IN_FLIGHT, {"tenant": tenant}).scalar_one() >= cap:
            raise RateLimitedError(
                f"You have {cap:,} runs in flight, which is the limit. Wait for one to end, "
                "send a batch, or raise FAIRSENSE_TENANT_RUNS_IN_FLIGHT.",
                retry_after=2,
            )


def check_same_request(is_same: bool) -> None:
    if not is_same:
        raise InputError("That Idempotency-Key came with another request before. Use a new key.")


def _ids_matching(db: Connection, query: Select[Any], words: str) -> Iterator[str]:
    """Titles are compared here, since SQLite knows the case of ASCII letters only."""
    search, start = Search(words), words.strip().lower()
    titles = query.with_only_columns(runs.c.run_id, runs.c.title).execution_options(yield_per=2000)
    with db.execute(titles) as found:
        for run_id, title in found:
            if search.matches(title) or (len(start) >= SHORTEST_ID and run_id.startswith(start)):
                yield run_id


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, record: RunRecord, first_turn: str) -> RunRecord:
        """Insert a run, or return the one with its idempotency key. See `Uploads.receiving`."""
        try:
            with self._database.writing() as db:
                check_room(db, record.tenant)
                adopt(db, record.run_id)
                db.execute(_ADD, vars(record))
                db.execute(_ADD_TURN, {"run_id": record.run_id, "number": 1, "body": first_turn})
        except exc.IntegrityError:
            if earlier := self.with_key(record.tenant, record.idempotency_key):
                return earlier
            raise
        return record

    def with_key(self, tenant: str, key: str | None) -> RunRecord | None:
        found = key and self._where(runs.c.tenant == tenant, runs.c.idempotency_key == key)
        return found[0] if found else None

    def get(self, run_id: str, tenant: str | None = None) -> RunRecord:
        with self._database.reading() as db:
            return find_run(db, run_id, tenant)

    def page(
        self,
        tenant: str,
        offset: int,
        limit: int,
        status: str | None = None,
        kind: str | None = None,
        words: str | None = None,
    ) -> list[RunRecord]:
        """A tenant's runs, newest first."""
        query = select(runs).where(runs.c.tenant == tenant)
        query = query.where(runs.c.status == status if status else runs.c.status != DELETED)
        if kind:
            query = query.where(runs.c.kind == kind)
        query = query.order_by(runs.c.created_at.desc())
        with self._database.streaming() as db:
            if words:
                ids = islice(_ids_matching(db, query, words), offset, offset + limit)
                query = query.where(runs.c.run_id.in_(list(ids)))
            else:
                query = query.offset(offset).limit(limit)
            return [RunRecord(**row) for row in db.execute(query).mappings()]

    def count_running(self, tenant: str | None = None) -> int:
        query = select(func.count()).where(runs.c.status == "running")
        with self._database.reading() as db:
            return db.scalar(query.where(runs.c.tenant == tenant) if tenant else query) or 0

    def live(self, before: float) -> list[RunRecord]:
        live = runs.c.status.in_(["running", "waiting_review"])
        return self._where(live, runs.c.updated_at < before)

    def deleted_before(self, moment: float, limit: int) -> list[RunRecord]:
        return self._where(runs.c.status == DELETED, runs.c.updated_at < moment, limit=limit)

    def deleted_since(self, moment: float) -> list[RunRecord]:
        return self._where(runs.c.status == DELETED, runs.c.updated_at >= moment)

    def change(self, run_id: str, **values: Any) -> None:
        with self._database.writing() as db:
            change_run(db, run_id, values)

    def retire(self, run_id: str) -> None:
        self.change(run_id, updated_at=time.time(), **_RETIRED)

    def retire_ended(self, before: float, limit: int) -> list[RunRecord]:
        """Retire some runs that ended before then. Each keeps the time at which it ended."""
        is_old = runs.c.status.in_(ENDED) & (runs.c.updated_at < before)
        with self._database.reading() as db:
            found = list(db.scalars(select(runs.c.run_id).where(is_old).limit(limit)))
        if not found:
            return []
        # One of them may have been refined meanwhile, or retired by another API.
        query = update(runs).where(runs.c.run_id.in_(found), is_old).values(_RETIRED)
        with self._database.writing() as db:
            return [RunRecord(**row) for row in db.execute(query.returning(runs)).mappings()]

    def remove(self, run_ids: Sequence[str]) -> None:
        with self._database.writing() as db:
            db.execute(delete(runs).where(runs.c.run_id.in_(run_ids)))

    def _where(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[RunRecord]:
        with self._database.reading() as db:
            found = db.execute(select(runs).where(*conditions).limit(limit))
            return [RunRecord(**row) for row in found.mappings()]

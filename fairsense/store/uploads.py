"""Inputs that are being stored and have no run yet.

Each is recorded before its first blob is written, under a lease that its process keeps renewing.
If that process is killed the lease runs out, and the sweep erases the blobs.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, bindparam, delete, select, update

from fairsense.errors import UnavailableError
from fairsense.store.blobs import Blobs
from fairsense.store.database import Database
from fairsense.store.tables import runs, uploads

LEASE_SECONDS = 20
_ABANDONED = 0
_ADOPT = delete(uploads).where(
    uploads.c.run_id == bindparam("run"), uploads.c.held_until != _ABANDONED
)
_STANDING = select(
    select(runs.c.run_id).where(runs.c.run_id == bindparam("run")).exists(),
    select(uploads.c.run_id).where(uploads.c.run_id == bindparam("run")).exists(),
)


def adopt(db: Connection, run_id: str) -> None:
    """Call this in the transaction that adds the run, which owns the blobs from then on."""
    if not db.execute(_ADOPT, {"run": run_id}).rowcount:
        raise UnavailableError("Storing the input took too long. Send it again.")


class Uploads:
    def __init__(self, database: Database, blobs: Blobs) -> None:
        self._database, self._blobs = database, blobs

    @contextmanager
    def receiving(self, run_id: str) -> Iterator[None]:
        """Blobs written under `run_id` in this block are erased, unless it also adds the run."""
        with self._database.writing() as db:
            row = {"run_id": run_id, "held_until": time.time() + LEASE_SECONDS}
            self._database.upsert(db, uploads, [row])
        ended = threading.Event()
        threading.Thread(target=self._renew, args=(run_id, ended), daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            with suppress(UnavailableError):  # the sweep will do it
                self._discard(run_id)

    def erase_abandoned(self) -> None:
        late = uploads.c.held_until < time.time()
        with self._database.reading() as db:
            found = list(db.scalars(select(uploads.c.run_id).where(late)))
        for run_id in found:
            claim = update(uploads).where(uploads.c.run_id == run_id, late)
            with self._database.writing() as db:
                is_claimed = db.execute(claim.values(held_until=_ABANDONED)).rowcount
            if is_claimed:
                self._discard(run_id)

    def any_left(self) -> bool:
        with self._database.reading() as db:
            return db.scalar(select(uploads.c.run_id).limit(1)) is not None

    def _renew(self, run_id: str, ended: threading.Event) -> None:
        while not ended.wait(LEASE_SECONDS / 5):
            held = update(uploads).where(
                uploads.c.run_id == run_id, uploads.c.held_until != _ABANDONED
            )
            with suppress(UnavailableError), self._database.writing() as db:
                db.execute(held.values(held_until=time.time() + LEASE_SECONDS))

    def _discard(self, run_id: str) -> None:
        with self._database.reading() as db:
            is_owned, is_listed = db.execute(_STANDING, {"run": run_id}).one()
        if not is_owned:
            self._blobs.erase(run_id)
        if is_listed:
            with self._database.writing() as db:
                db.execute(delete(uploads).where(uploads.c.run_id == run_id))

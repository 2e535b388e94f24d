"""How quickly old runs are erased: `python -m benchmarks.retention`.

A million runs a day are 11.6 a second. Real audits are made, and then dated back. For runs so old
that Temporal has dropped their histories, one audit's rows and blobs are copied many times.
"""

import shutil
import sqlite3
import time
import uuid
from contextlib import closing

from benchmarks.common import service
from benchmarks.scaling import singles
from fairsense.store.tables import metadata
from tests.fake_llm import FakeLlm
from tests.harness import until

AUDITS, COPIES = 200, 5000
HOUR, DAY = 3600, 86_400


def copy_run(live, db, times):
    [(run_id,)] = db.execute("SELECT run_id FROM runs LIMIT 1")
    names = [str(uuid.uuid4()) for _ in range(times)]
    for table in metadata.tables.values():
        if "run_id" in table.c:
            others = ", ".join(f'"{each.name}"' for each in table.c if each.name != "run_id")
            db.executemany(
                f"INSERT INTO {table.name} (run_id, {others}) "
                f"SELECT ?, {others} FROM {table.name} WHERE run_id = ?",
                [(name, run_id) for name in names],
            )
    db.commit()
    for name in names:
        shutil.copytree(live.home / "blobs" / run_id, live.home / "blobs" / name)
    return names


def erased_per_second(db, names, age):
    """Timed from the sweep that first retires one of them, until the last one's row is gone."""

    def count(condition="1"):
        return db.execute(f"SELECT count(*) FROM runs WHERE {condition}").fetchone()[0]

    before = count()
    aged = [(time.time() - age, name) for name in names]
    db.executemany("UPDATE runs SET updated_at = ? WHERE run_id = ?", aged)
    db.commit()
    until(lambda: count("status = 'completed'") < before)
    began = time.monotonic()
    until(lambda: count() == before - len(names), 600)
    return len(names) / (time.monotonic() - began)


def main():
    llm = FakeLlm()
    with (
        service(**llm.settings(), FAIRSENSE_RETENTION_DAYS="0.04") as live,
        closing(sqlite3.connect(live.home / "fairsense.db", timeout=30)) as db,
    ):
        singles(live.http, AUDITS)
        audits = [run_id for (run_id,) in db.execute("SELECT run_id FROM runs")]
        rate = erased_per_second(db, copy_run(live, db, COPIES), 30 * DAY)
        print(f"{COPIES:,} runs whose histories have expired: {rate:.0f} a second")
        rate = erased_per_second(db, audits, 2 * HOUR)
        began = time.monotonic()
        until(lambda: not live.temporal(lambda client: client.count_workflows()).count, 300)
        print(f"{AUDITS} runs with their histories: {rate:.0f} a second")
        print(f"Temporal had finished deleting them {time.monotonic() - began:.1f} s later")
        assert not list((live.home / "blobs").iterdir())


if __name__ == "__main__":
    main()

"""The SQL connection: transactions, migrations, and what a fault means to the caller."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import Connection, Table, create_engine, event, exc, inspect, make_url, text

from fairsense.errors import SettingsError, UnavailableError

REVISION = "0001"
_MIGRATION_LOCK = 0xFA125E


class Database:
    def __init__(self, url: str) -> None:
        try:
            address = make_url(url)
            self.is_sqlite = address.get_backend_name() == "sqlite"
            if address.drivername in ("postgres", "postgresql"):
                address = address.set(drivername="postgresql+psycopg")
            self._engine = create_engine(
                address,
                hide_parameters=True,
                pool_size=10,
                max_overflow=10,
                pool_pre_ping=not self.is_sqlite,
                connect_args={"timeout": 30} if self.is_sqlite else {"connect_timeout": 5},
            )
        except exc.ArgumentError:
            raise SettingsError(
                "FAIRSENSE_DATABASE_URL must look like postgresql://user:password@host/name."
            ) from None
        # SQLite makes a second writer sleep and try again; queueing on a lock is far quicker.
        self._writing: AbstractContextManager[Any] = nullcontext()
        if self.is_sqlite:
            self._writing = threading.Lock()
            event.listen(self._engine, "connect", _tune_sqlite)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            full = any(words in str(error) for words in ("is full", "No space left"))
            cause = "The database's disk is full" if full else "The database cannot be reached"
            raise UnavailableError(f"{cause}. Try again once that is mended.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writing, self.reading() as connection, connection.begin():
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def upsert(self, connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        """Insert rows, replacing any with the same key, so that a repeated activity is harmless."""
        if not rows:
            return
        insert: Any
        if self.is_sqlite:
            from sqlalchemy.dialects.sqlite import insert
        else:
            from sqlalchemy.dialects.postgresql import insert
        statement = insert(table)
        values = {c.name: statement.excluded[c.name] for c in table.columns if not c.primary_key}
        keys = list(table.primary_key.columns)
        connection.execute(statement.on_conflict_do_update(index_elements=keys, set_=values), rows)

    def scrub(self) -> None:
        """Drop SQLite's write-ahead log, which still holds the text of deleted rows."""
        if self.is_sqlite:
            with self._writing, self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def migrate(self) -> None:
        """Bring the schema up to date. Processes that start together take turns."""
        path = self._engine.url.database
        with FileLock(f"{path}.lock") if self.is_sqlite else nullcontext(), self.writing() as db:
            if not self.is_sqlite:
                db.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
            if inspect(db).has_table("alembic_version"):
                found = db.scalar(text("SELECT version_num FROM alembic_version"))
                if found == REVISION:  # spares every start the import of Alembic
                    return
                if found and found > REVISION:
                    raise SettingsError("A newer FairSense wrote this database. Upgrade FairSense.")
            from alembic import command, config

            settings = config.Config(attributes={"connection": db})
            folder = str(Path(__file__).with_name("migrations"))
            settings.set_main_option("script_location", folder.replace("%", "%%"))
            command.upgrade(settings, "head")


def _tune_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `writing` begins transactions itself
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")

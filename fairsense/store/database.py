"""The SQL connection: transactions, migrations, and what a fault means to the caller."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import (
    URL,
    Connection,
    Executable,
    Table,
    create_engine,
    event,
    exc,
    inspect,
    make_url,
    text,
)

from fairsense.errors import SettingsError, UnavailableError

REVISION = "0006"
# Rebuilding a file holds up every write, so a large one is left to its owner.
LARGEST_REWRITTEN = 64 * 2**20
_SQLITE = {"timeout": 30}
# A server that has vanished without closing its connections is given up within 15 s.
_POSTGRESQL = {
    "autocommit": True,  # a read then needs no round trips to begin and end a transaction
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 15_000,
}
# PostgreSQL's refusal to write to a standby, as in a failover, is an `InternalError`.
_OUTAGES = exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError
_TAKE_LOCK = text("SELECT pg_advisory_xact_lock(hashtextextended(:name, 0))")
_CAUSES = {
    "is full|No space left": "The database's disk is full. Free some space and try again.",
    "disk I/O error": "The database's disk is full or faulty. Mend that and try again.",
    'authentication failed|(role|database) ".*" does not exist': (
        "The database refused the user, the password or the name. Check FAIRSENSE_DATABASE_URL."
    ),
    "read-?only": "The database is read-only for now. Try again once it takes writes.",
    "": "The database cannot be reached. Try again shortly.",
}


class Database:
    def __init__(self, url: str | URL) -> None:
        try:
            address = make_url(url)
            self.is_sqlite = address.get_backend_name() == "sqlite"
            if address.drivername in ("postgres", "postgresql"):
                address = address.set(drivername="postgresql+psycopg")
            self._engine = create_engine(
                address,
                hide_parameters=True,
                pool_size=10,
                max_overflow=10 if self.is_sqlite else 0,
                pool_pre_ping=not self.is_sqlite,
                connect_args=_SQLITE if self.is_sqlite else _POSTGRESQL,
            )
        except (exc.ArgumentError, ImportError, ValueError):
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
        except _OUTAGES as error:
            cause = next(said for words, said in _CAUSES.items() if re.search(words, str(error)))
            raise UnavailableError(cause) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writing, self.reading() as connection, connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            yield connection

    @contextmanager
    def streaming(self) -> Iterator[Connection]:
        """For a read with `yield_per`, whose cursor PostgreSQL keeps only within a transaction."""
        with self.reading() as connection:
            if not self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def exclusive(self, name: str) -> Iterator[None]:
        """Hold a lock that all processes share. The block must be short, and use no database."""
        with self.writing() as db:
            take_turns(db, name)
            yield

    def upsert(self, connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        """Insert rows, replacing any with the same key, so that a repeated activity is harmless."""
        if rows:
            connection.execute(_upsert(table, self.is_sqlite), rows)

    def scrub(self) -> None:
        """Drop SQLite's write-ahead log, which still holds the text of deleted rows."""
        if self.is_sqlite:
            with self._writing, self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def rewrite(self) -> None:
        """Rebuild a SQLite file. Moving rows between pages can leave copies that deletes miss."""
        if not self.is_sqlite:
            return
        try:
            with self._writing, self.reading() as connection:
                size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                if connection.exec_driver_sql(size).scalar_one() <= LARGEST_REWRITTEN:
                    # The working copy holds users' text, so it must not go to a temporary folder.
                    connection.exec_driver_sql("PRAGMA temp_store=MEMORY")
                    connection.exec_driver_sql("VACUUM")
        finally:
            self.scrub()

    def migrate(self) -> None:
        """Bring the schema up to date. Processes that start together take turns."""
        path = self._engine.url.database
        with FileLock(f"{path}.lock") if self.is_sqlite else nullcontext(), self.writing() as db:
            take_turns(db, "migration")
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


@cache
def _upsert(table: Table, is_sqlite: bool) -> Executable:
    insert: Any
    if is_sqlite:
        from sqlalchemy.dialects.sqlite import insert
    else:
        from sqlalchemy.dialects.postgresql import insert
    statement = insert(table)
    values = {c.name: statement.excluded[c.name] for c in table.columns if not c.primary_key}
    keys = list(table.primary_key.columns)
    upsert: Executable = statement.on_conflict_do_update(index_elements=keys, set_=values)
    return upsert


def take_turns(db: Connection, name: str) -> None:
    """Wait for every other write that gives this name. SQLite has one writer in any case."""
    if db.dialect.name != "sqlite":
        db.execute(_TAKE_LOCK, {"name": name})


def _tune_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `writing` begins transactions itself
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")

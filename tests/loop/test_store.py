"""The schema, and what the store keeps apart."""

import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from fairsense.contracts.options import Options
from fairsense.errors import SettingsError
from fairsense.kinds import Brief
from fairsense.store.database import REVISION, Database
from fairsense.store.tables import metadata
from tests.texts import fresh


def test_the_migrations_build_the_schema(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/test.db")
    database.migrate()
    with database.writing() as connection:
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, metadata)) == (
            REVISION,
            [],
        )
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SettingsError, match="newer FairSense"):
        database.migrate()


def test_cached_replies_are_never_shared_between_tenants(start_service, llm):
    service = start_service(**llm.settings(), FAIRSENSE_API_KEYS="a:key-a,b:key-b")
    body, calls = {"content": fresh()}, []
    for key in ("key-a", "key-a", "key-b"):
        service.http.post("/v1/analyze", json=body, headers={"Authorization": f"Bearer {key}"})
        calls.append(len(llm.calls))
    assert calls == [2, 2, 4]


def test_only_the_options_given_are_stored_and_a_newer_releases_are_read():
    brief = Brief(run_id="r", tenant="t", kind="bias_text", options=Options(top_k=2))
    stored = json.loads(brief.model_dump_json())
    assert stored["options"] == {"top_k": 2}
    stored["options"] |= {"newer": 1, "house_rules": {"allow": ["chairman"], "newer": 2}}
    read = Brief.model_validate_json(json.dumps(stored))
    assert read.options.given() == {"top_k": 2, "house_rules": {"allow": ["chairman"]}, "newer": 1}


def test_rewriting_the_database_drops_copies_that_a_delete_left(tmp_path):
    path = tmp_path / "left.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "PRAGMA secure_delete=OFF; CREATE TABLE notes (text);"
            "INSERT INTO notes VALUES ('Zanzibar'), ('kept');"
            "DELETE FROM notes WHERE text != 'kept'"
        )
    assert b"Zanzibar" in path.read_bytes()
    Database(f"sqlite:///{path}").rewrite()
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("left.db*"))
    assert (b"Zanzibar" in stored, b"kept" in stored) == (False, True)

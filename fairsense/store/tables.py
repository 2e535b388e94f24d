"""The SQL schema. A change here needs a migration in `migrations/versions`."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()


def _run_id() -> Column[Any]:
    return Column("run_id", String(64), primary_key=True)


runs = Table(
    "runs",
    metadata,
    _run_id(),
    Column("tenant", String(200), nullable=False),
    Column("idempotency_key", String(255)),
    Column("body_hash", String(64), nullable=False),
    Column("kind", String(200), nullable=False),
    Column("title", Text, nullable=False),
    Column("status", String(20), nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    # The latest turn that was asked for, handed to Temporal, finished and cancelled.
    Column("turn", Integer, nullable=False),
    Column("sent_turn", Integer, nullable=False),
    Column("done_turn", Integer, nullable=False),
    Column("cancel_turn", Integer, nullable=False),
    Column("result_turn", Integer),
    # How many entries the run has in `choices`.
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("total_rows", Integer, nullable=False),
    Column("progress", JSON),
    Column("tally", JSON),
    Column("error", Text),
    Column("error_type", String(100)),
    Column("llm_calls", BigInteger, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    Column("reserved_tokens", BigInteger, nullable=False),
    Index("runs_by_key", "tenant", "idempotency_key", unique=True),
    Index("runs_by_age", "tenant", "created_at"),
    Index("runs_by_status", "status", "tenant", "created_at"),
    Index("runs_by_change", "status", "updated_at"),
)

turns = Table(
    "turns",
    metadata,
    _run_id(),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

choices = Table(
    "choices",
    metadata,
    _run_id(),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

events = Table(
    "events",
    metadata,
    _run_id(),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

iterations = Table(
    "iterations",
    metadata,
    _run_id(),
    Column("number", Integer, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("response_key", Text, nullable=False),
)

batch_rows = Table(
    "batch_rows",
    metadata,
    _run_id(),
    Column("row", Integer, primary_key=True),
    Column("status", String(20), nullable=False),
    Column("stale", Boolean, nullable=False),
    Column("marks", Text, nullable=False),
    # The first release kept the response as text. Now that is empty, and this holds it.
    Column("packed", LargeBinary),
    Column("response", Text, nullable=False),
    Index("batch_rows_by_state", "run_id", "stale", "status", "row"),
)

replies = Table(
    "replies",
    metadata,
    _run_id(),
    Column("key", String(64), primary_key=True),
    Column("reply", Text, nullable=False),
    Index("replies_by_key", "key"),
)

uploads = Table(
    "uploads",
    metadata,
    _run_id(),
    Column("held_until", Double, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("worker_id", String(64), primary_key=True),
    Column("queue", String(255), primary_key=True),
    Column("seen_at", Double, nullable=False),
)

schedules = Table(
    "schedules",
    metadata,
    Column("schedule_id", String(64), primary_key=True),
    Column("tenant", String(200), nullable=False),
    Column("kind", String(200), nullable=False),
    Column("title", Text, nullable=False),
    Column("body_hash", String(64), nullable=False),
    Column("every", String(40)),
    Column("cron", String(200)),
    Column("callback_url", Text),
    Column("status", String(20), nullable=False),
    Column("sent_status", String(20)),
    Column("created_at", Double, nullable=False),
    Column("baseline", Text),
    Column("problem", Text),
)

scheduled_runs = Table(
    "scheduled_runs",
    metadata,
    _run_id(),
    Column("schedule_id", String(64), nullable=False),
    Column("started_at", Double, nullable=False),
    Column("body", Text, nullable=False),
    Index("scheduled_runs_by_age", "schedule_id", "started_at"),
)

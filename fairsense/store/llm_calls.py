"""What LLM calls have cost, and their replies, so that nothing is paid for twice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from fairsense.store.database import Database
from fairsense.store.tables import replies, runs

_COUNT_CALLS = (
    update(runs)
    .where(runs.c.run_id == bindparam("run"))
    .values(
        llm_calls=runs.c.llm_calls + bindparam("calls"),
        input_tokens=runs.c.input_tokens + bindparam("read"),
        output_tokens=runs.c.output_tokens + bindparam("written"),
    )
)
_ANY_REPLY = select(replies).where(replies.c.key == bindparam("wanted")).limit(1)
_OWN_REPLY = _ANY_REPLY.where(replies.c.run_id == bindparam("run"))


class Paid(NamedTuple):
    key: str
    reply: str | None
    input_tokens: int
    output_tokens: int


class LlmCalls:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recall(self, run_id: str, key: str) -> str | None:
        """A stored reply. Each run keeps a copy, so that erasing one run affects no other."""
        with self._database.reading() as db:
            found = db.execute(_ANY_REPLY, {"wanted": key}).first()
            if found and found.run_id != run_id:
                found = db.execute(_OWN_REPLY, {"wanted": key, "run": run_id}).first() or found
        if found is None:
            return None
        if found.run_id != run_id:
            with self._database.writing() as db:
                self._database.upsert(db, replies, [{**found._mapping, "run_id": run_id}])
        return str(found.reply)

    def reserve(self, run_id: str, tokens: int, budget: int) -> bool:
        """Set tokens aside, so that calls made at the same time cannot pass the budget together."""
        spent = runs.c.input_tokens + runs.c.output_tokens + runs.c.reserved_tokens
        query = update(runs).where(runs.c.run_id == run_id, spent + tokens <= budget)
        with self._database.writing() as db:
            return (
                db.execute(query.values(reserved_tokens=runs.c.reserved_tokens + tokens)).rowcount
                > 0
            )

    def release(self, run_id: str, tokens: int) -> None:
        query = update(runs).where(runs.c.run_id == run_id, runs.c.reserved_tokens >= tokens)
        with self._database.writing() as db:
            db.execute(query.values(reserved_tokens=runs.c.reserved_tokens - tokens))

    def record(
        self, run_id: str, key: str, reply: str | None, input_tokens: int, output_tokens: int
    ) -> None:
        """Count a call, and keep its reply if that is worth keeping."""
        self.record_all(run_id, [Paid(key, reply, input_tokens, output_tokens)])

    def record_all(self, run_id: str, calls: Sequence[Paid]) -> None:
        counts = {
            "calls": len(calls),
            "read": sum(call.input_tokens for call in calls),
            "written": sum(call.output_tokens for call in calls),
        }
        with self._database.writing() as db:
            db.execute(_COUNT_CALLS, {"run": run_id, **counts})
            kept = {call.key: call.reply for call in calls if call.reply is not None}
            self._database.upsert(db, replies, _rows(run_id, kept))

    def amend(self, run_id: str, changed: Mapping[str, str]) -> None:
        """Replace stored replies, without counting them as calls."""
        with self._database.writing() as db:
            self._database.upsert(db, replies, _rows(run_id, changed))

    def of_run(self, run_id: str) -> dict[str, str]:
        """Every reply that the run has stored, by its key."""
        query = select(replies.c.key, replies.c.reply).where(replies.c.run_id == run_id)
        with self._database.reading() as db:
            return dict(db.execute(query).tuples().all())


def _rows(run_id: str, by_key: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"run_id": run_id, "key": key, "reply": reply} for key, reply in by_key.items()]

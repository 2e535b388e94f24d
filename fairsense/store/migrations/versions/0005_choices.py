"""A log of what people decide about findings. Dismissals move into it from the runs' turns."""

import json
from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TURNS_OF_STEERED_RUNS = sa.text(
    "SELECT turns.run_id, turns.number, turns.body FROM turns JOIN runs USING (run_id) "
    "WHERE runs.turn > 1 AND turns.number > 1 ORDER BY turns.run_id, turns.number"
)
_SET_REVISIONS = sa.text(
    "UPDATE runs SET revision = (SELECT count(*) FROM choices WHERE choices.run_id = runs.run_id) "
    "WHERE run_id IN (SELECT run_id FROM choices)"
)


def upgrade() -> None:
    op.add_column("runs", sa.Column("revision", sa.Integer(), nullable=False, server_default="0"))
    choices = op.create_table(
        "choices",
        sa.Column("run_id", sa.String(length=64), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "number"),
    )
    rows = []
    for run_id, turns in groupby(op.get_bind().execute(_TURNS_OF_STEERED_RUNS), lambda it: it[0]):
        before: dict[tuple[int, str], object] = {}
        number = 0
        for _, turn, body in turns:
            marks = json.loads(body)["brief"].get("dismissed", [])
            now = {(mark.get("row", 0), mark["id"]): mark for mark in marks}
            if now.keys() != before.keys():
                dismissed = [mark for key, mark in now.items() if key not in before]
                restored = [mark for key, mark in before.items() if key not in now]
                change = {"turn": turn, "marks": {"dismissed": dismissed, "open": restored}}
                number += 1
                body = json.dumps(change | {"alters_result": True})
                rows.append({"run_id": run_id, "number": number, "body": body})
            before = now
    op.bulk_insert(choices, rows)
    op.execute(_SET_REVISIONS)

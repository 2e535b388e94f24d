"""A batch's rows are stored compressed, and retention finds the old runs by an index."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("batch_rows", sa.Column("packed", sa.LargeBinary()))
    op.create_index("runs_by_change", "runs", ["status", "updated_at"])

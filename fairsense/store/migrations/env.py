"""Alembic's entry point. `Database.migrate` hands it an open connection."""

from alembic import context

from fairsense.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()

"""`fairsense migrate`."""

import click

from fairsense.store.access import get_store
from fairsense.store.database import REVISION


@click.command()
def command() -> None:
    """Bring the database's schema up to date."""
    get_store().database.migrate()
    click.echo(f"The database is at revision {REVISION}.")

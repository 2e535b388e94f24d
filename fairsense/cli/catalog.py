"""`fairsense catalog`."""

import asyncio
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from fairsense.cli.flags import text_or_json
from fairsense.client.files import read_file
from fairsense.client.transport import Transport
from fairsense.contracts.risk import CatalogueInfo, Imported
from fairsense.reports.terminal import aligned, printable

PATIENCE_SECONDS = 120


def _send(method: str, path: str = "", **request: Any) -> bytes:
    async def send() -> bytes:
        transport = Transport(None, None, PATIENCE_SECONDS)
        try:
            return (await transport.send(method, f"/v1/catalog{path}", **request)).content
        finally:
            await transport.close()

    return asyncio.run(send())


@click.group("catalog")
def command() -> None:
    """List and add to the sources that risk assessments cite."""


@command.command("list")
@text_or_json
def list_sources(format: str) -> None:
    """Show the sources, with their versions and licences."""
    info = CatalogueInfo.model_validate_json(_send("GET"))
    if format == "json":
        click.echo(info.model_dump_json(indent=2))
        return
    rows = [("source", "entries", "version", "licence", "title")]
    rows += [(s.name, f"{s.entries:,}", s.version, s.licence, s.title) for s in info.sources]
    click.echo("\n".join(aligned(rows)))
    click.echo(f"\nCatalogue version {info.version}")


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_source(file: Path) -> None:
    """Add MIT's spreadsheet, NIST's Playbook (JSON or CSV), or a table of your own risks.

    Your table needs a `name` or a `description` column, and may have `id` and `subdomain`.
    Importing a file of the same name again replaces the earlier copy.
    """
    upload = {"file": read_file(file)}
    done = Imported.model_validate_json(_send("POST", files=upload))
    for warning in done.warnings:
        click.echo(f"Note: {printable(warning)}", err=True)
    click.echo(
        f"Imported {done.source.entries:,} entries as {done.source.name}. "
        f"The catalogue's version is now {done.catalogue_version}."
    )


@command.command("remove")
@click.argument("name")
def remove_source(name: str) -> None:
    """Erase an imported source."""
    _send("DELETE", f"/{quote(name, safe='')}")
    click.echo(f"Removed {printable(name)}.")

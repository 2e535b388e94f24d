"""`fairsense analyze`."""

from pathlib import Path
from typing import Any

import click

from fairsense.cli.flags import bias_flags, input_flags, options_from, read_config
from fairsense.cli.inputs import paths_in, start_runs
from fairsense.cli.output import Output, finish
from fairsense.client.blocking import FairSense


def analyse(
    kind: str,
    files: tuple[str, ...],
    text: str | None,
    column: str | None,
    config: Path | None,
    option: tuple[str, ...],
    format: str | None,
    output: Path | None,
    fail_on: str | None,
    detach: bool,
    **flags: Any,
) -> None:
    """Run a command that has `input_flags`. Its other flags are options of the same name."""
    options = options_from(option, read_config(config), **flags)
    paths, printing = paths_in(files), Output(format, output, fail_on, detach)
    printing.spare(paths)
    with FairSense() as client:
        finish(start_runs(client, kind, paths, text, column, options), printing)


@click.command("analyze")
@input_flags
@bias_flags
@click.option(
    "--summary/--no-summary", "enable_summary", default=None, help="Default: for long text."
)
@click.option("--diff", is_flag=True, help="Print the suggested rewrite as a unified diff.")
@click.option("--kind", default="bias_text", help="Another kind of analysis, such as a plugin's.")
def command(kind: str, diff: bool, **flags: Any) -> None:
    """Audit text, documents, pictures, tables and folders for social bias.

    A table is one document a row. Use - to read standard input.
    """
    if diff and flags["format"] not in (None, "text"):
        raise click.UsageError("--diff and --format do not go together.")
    if diff:
        flags["format"] = "diff"
    analyse(kind, **flags)

"""The commands of `fairsense runs` that decide findings and check an edit."""

from pathlib import Path
from typing import Any

import click

from fairsense.cli.flags import detach_flag, output_flags, split
from fairsense.cli.gate import conclude
from fairsense.cli.inputs import read_input
from fairsense.cli.output import Output, write
from fairsense.cli.rows import position_of, renumberer, row_flag
from fairsense.cli.waiting import wait_for
from fairsense.client.blocking import FairSense, RunHandle
from fairsense.contracts.choices import Chosen
from fairsense.contracts.display import counted
from fairsense.reports.terminal import printable

run_argument = click.argument(
    "run", metavar="RUN_ID", callback=lambda _, __, run_id: FairSense().run(run_id)
)
dismiss_flag = click.option(
    "--dismiss", multiple=True, metavar="ID", help="Set these findings aside."
)


@click.command()
@run_argument
@click.argument("file", required=False)
@click.option("--text", help="The edited text, in place of a file.")
@row_flag
@detach_flag
@output_flags
def recheck(
    run: RunHandle, file: str | None, text: str | None, row: str | None, **output: Any
) -> None:
    """Check an edited file or text as the run's next iteration, keeping its dismissals."""
    printing = Output(**output)
    if (file is None) == (text is None):
        raise click.UsageError("Give either the edited file or --text.")
    if file:
        printing.spare([Path(file)])
    run.recheck(text, file=read_input(Path(file)) if file else None, row=position_of(run, row))
    finished = wait_for([run], printing)
    write(finished, printing)
    for _, found in finished:
        if edit := next(
            (it for it in reversed(found.iterations) if it.edited and not found.error), None
        ):
            cured = "; ".join(map(renumberer(run), edit.removed)) or "nothing"
            click.echo(printable(f"Cured: {cured}."), err=True)
    conclude(finished, printing)


@click.command()
@run_argument
@click.option("--accept", multiple=True, metavar="ID", help="Agree to these findings' changes.")
@dismiss_flag
@click.option("--restore", multiple=True, metavar="ID", help="Make these undecided again.")
@click.option(
    "--only-accepted/--all-changes",
    default=None,
    help="Whether rewrites and corrected files make the accepted changes alone.",
)
@row_flag
def choose(
    run: RunHandle, only_accepted: bool | None, row: str | None, **ids: tuple[str, ...]
) -> None:
    """Decide findings by id, or all that share a wording by its id. No analysis runs."""
    accept, dismiss, restore = (split(ids[name]) for name in ("accept", "dismiss", "restore"))
    position = position_of(run, row)
    chosen = run.choose(
        accept=accept, dismiss=dismiss, restore=restore, only_accepted=only_accepted, row=position
    )
    _say_chosen(chosen)


@click.command()
@run_argument
def undo(run: RunHandle) -> None:
    """Take back the latest choice."""
    _say_chosen(run.undo())


def _say_chosen(chosen: Chosen) -> None:
    tally = chosen.tally
    left = f" Findings left: {tally.findings:,}. Dismissed: {tally.dismissed:,}." if tally else ""
    click.echo(f"Changed {counted(chosen.changed, 'finding')}.{left}")


@click.command()
@run_argument
@click.option("--limit", type=click.IntRange(1, 10_000), default=20)
def wordings(run: RunHandle, limit: int) -> None:
    """List the findings by wording, the commonest first, with ids for `runs choose`."""
    found = run.wordings(limit=limit)
    for each in found:
        decided = [f"{each[state]:,} {state}" for state in ("accepted", "dismissed") if each[state]]
        counts = ", ".join([f"{each.findings:,} in {counted(each.rows, 'document')}", *decided])
        click.echo(f"{each.id}  {printable(each.label)}  ({counts})")
    if not found:
        click.echo("The run has no findings.", err=True)


COMMANDS = choose, undo, wordings, recheck

"""Says what is left to say of finished runs, and decides the exit code."""

from collections.abc import Sequence

import click

from fairsense.cli.output import Finished, Output
from fairsense.client.blocking import RunHandle
from fairsense.client.runs import raise_for_failure
from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.display import counted
from fairsense.contracts.runs import BATCH, Run
from fairsense.errors import FairSenseError, InputError, RunFailedError
from fairsense.reports import terminal


def conclude(finished: Sequence[Finished], output: Output, unread: int = 0) -> None:
    """`unread` counts the files that could not even be sent."""
    for _, run in finished:
        _explain(run, output)
    for handle, run in finished:
        _raise_unless_whole(handle, run)
    if unread:
        raise InputError(f"{unread:,} of the files could not be analysed.")
    for _, run in finished:
        if run.result and run.result.result and (code := run.result.result.exit_code):
            raise click.exceptions.Exit(code)
    gate([run for _, run in finished], output)


def gate(runs: Sequence[Run], output: Output) -> None:
    """Apply `--fail-on`. It passes only if everything was judged."""
    if not output.fail_on:
        return
    levels = SEVERITIES[SEVERITIES.index(output.fail_on) :]
    tallies = [run.tally for run in runs if run.tally]
    if any(tally.by_severity.get(level) for tally in tallies for level in levels):
        raise click.exceptions.Exit(1)
    if any(run.error or (run.result and run.result.estimate) for run in runs):
        raise RunFailedError("The analysis has not been done, so --fail-on cannot pass.")
    if unjudged := sum(tally.failed + tally.no_verdict for tally in tallies):
        raise RunFailedError(f"No verdict on {unjudged:,} of the inputs, so --fail-on cannot pass.")


def _explain(run: Run, output: Output) -> None:
    if (
        run.kind == BATCH
        and run.tally
        and not run.result
        and (output.format != "text" or output.output)
    ):
        click.echo(terminal.batch_summary(run.tally, run.progress.total), err=True)
    if output.format in ("marked", "diff") and run.result and (result := run.result.result):
        # The file itself cannot show what was left unchecked, or has no safe replacement.
        said = [f"{counted(run.tally.findings, 'finding')}."] if run.tally else []
        for line in [*said, *(f"Warning: {each}" for each in result.warnings)]:
            click.echo(terminal.printable(line), err=True)
    if run.status == "waiting_review":
        command = f"fairsense runs review {run.run_id} accept --turn {run.turn}"
        click.echo(f"Waiting for review: {command}", err=True)


def _raise_unless_whole(handle: RunHandle, run: Run) -> None:
    retry = f"(fairsense runs retry {run.run_id})"
    try:
        raise_for_failure(run)
    except InputError:
        raise
    except FairSenseError as error:
        raise type(error)(f"{error} {retry}") from None
    if run.kind != BATCH or not run.tally:
        return
    page = handle.page(limit=1)
    for warning in page.warnings:
        click.echo(f"Note: {terminal.printable(warning)}", err=True)
    if run.tally.retryable:
        raise RunFailedError(
            f"{run.tally.retryable:,} of the inputs could not be analysed. {retry}"
        )
    # A failed file is an error. A failed row of a table is not, since blank cells are common.
    if run.tally.failed and page.results[0].metadata.file_name:
        raise InputError(f"{run.tally.failed:,} of the files could not be analysed.")

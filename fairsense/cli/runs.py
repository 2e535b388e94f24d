"""`fairsense runs`: list, read and steer runs."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

import click

from fairsense.cli.choices import COMMANDS, dismiss_flag, run_argument
from fairsense.cli.flags import (
    bias_flags,
    detach_flag,
    option_flag,
    options_from,
    output_flags,
    split,
    text_or_json,
)
from fairsense.cli.gate import gate
from fairsense.cli.keys import saved_key
from fairsense.cli.output import Output, write
from fairsense.cli.progress import describe, provisional_lines
from fairsense.cli.rows import position_of, renumberer, row_flag
from fairsense.cli.waiting import finish
from fairsense.client.blocking import FairSense, RunHandle
from fairsense.client.runs import raise_for_failure
from fairsense.contracts.runs import BATCH, Choice, Run, RunStatus
from fairsense.errors import ConflictError
from fairsense.reports.terminal import batch_summary, printable, render

_feedback = click.option("--feedback", help="Free text for the LLM.")
_restore = click.option("--restore", multiple=True, metavar="ID", help="Undo their dismissal.")
_api_key = click.option("--api-key", help="The endpoint's key again. Default: LLM_VERIFY_API_KEY.")


def _key_for(run: RunHandle, given: str | None) -> str | None:
    found = run.get(result=False)
    return given or (saved_key(found.title) if found.kind in ("verify", "counterfactual") else None)


@click.group("runs", commands=COMMANDS)
def command() -> None:
    """List, read and steer runs."""


@command.command("list")
@click.option("--status", type=click.Choice(get_args(RunStatus)))
@click.option("--kind", help="Such as bias_text, risk or batch.")
@click.option("--search", help="Words in the title.")
@click.option("--limit", type=click.IntRange(1, 1000), default=20)
@text_or_json
def list_runs(format: str, **query: Any) -> None:
    """List runs, newest first."""
    found = FairSense().runs(**query)
    if format == "json":
        click.echo(found.model_dump_json(indent=2))
        return
    for run in found.runs:
        when = run.created_at.astimezone().strftime("%Y-%m-%d %H:%M")
        click.echo(
            f"{run.run_id}  {when}  {run.kind:<10}  {run.status:<14}  {printable(run.title)}"
        )
    if not found.runs:
        click.echo("No runs. Start one with `fairsense analyze FILE`.", err=True)


@command.command()
@run_argument
@text_or_json
def show(run: RunHandle, format: str) -> None:
    """Show a run: its state, its iterations and what changed between them, and its result."""
    found = run.get()
    if format == "json":
        click.echo(found.model_dump_json(indent=2))
        return
    lines = [*_facts(found), *_iterations(found, renumberer(run))]
    click.echo("\n".join(map(printable, lines)) + "\n")
    if found.result:
        click.echo(render(found.result), nl=False)
    elif found.kind == BATCH and found.tally:
        click.echo(batch_summary(found.tally, found.progress.total))
    elif found.status == "running":
        for line in provisional_lines(run.so_far().findings):
            click.echo(line)


def _facts(run: Run) -> list[str]:
    state = f" ({describe(run.progress)})" if run.status == "running" else ""
    lines = [
        f"Run {run.run_id}: {run.kind}, {run.status}{state}, turn {run.turn}",
        f"Input: {run.title}",
    ]
    if run.error:
        lines.append(f"Error: {run.error}")
    if run.approval:
        lines.append(str(run.approval))
    if (usage := run.usage).llm_calls:
        lines.append(
            f"LLM: {usage.llm_calls:,} calls, {usage.input_tokens:,} tokens in, "
            f"{usage.output_tokens:,} out"
        )
    if run.temporal_url:
        lines.append(f"History: {run.temporal_url}")
    return lines


def _iterations(run: Run, place: Callable[[str], str]) -> Iterator[str]:
    for each in run.iterations:
        score = "" if each.score is None else f", score {each.score:g}"
        yield f"Iteration {each.number}: {'passed' if each.passed else 'did not pass'}{score}"
        request = place(each.request) if each.edited and each.request else each.request
        yield from (f"  {note}" for note in (request, each.feedback) if note)
        yield from (f"  + {place(label)}" for label in each.added)
        yield from (f"  - {place(label)}" for label in each.removed)
        if each.number > 1 and not (each.added or each.removed):
            yield "  The findings did not change."


@command.command()
@run_argument
@output_flags
def watch(run: RunHandle, **output: Any) -> None:
    """Wait for a run, and print its result."""
    finish([run], Output(**output))


@command.command()
@run_argument
@click.argument("words", metavar="[FEEDBACK]", required=False)
@_feedback
@dismiss_flag
@_restore
@bias_flags
@option_flag
@_api_key
@detach_flag
@output_flags
def refine(
    run: RunHandle,
    api_key: str | None,
    words: str | None,
    feedback: str | None,
    dismiss: tuple[str, ...],
    restore: tuple[str, ...],
    option: tuple[str, ...],
    sensitivity: str | None,
    types: str | None,
    **output: Any,
) -> None:
    """Analyse a run's input again with feedback or other options, or dismiss findings."""
    printing = Output(**output)
    run.refine(
        feedback or words,
        split(dismiss),
        split(restore),
        api_key=_key_for(run, api_key),
        **options_from(option, sensitivity=sensitivity, types=types),
    )
    finish([run], printing)


@command.command()
@run_argument
@click.argument("decision", type=click.Choice(["accept", "refine"]))
@click.option("--turn", type=int, help="The turn that you read. Refused if the run has moved on.")
@_feedback
@dismiss_flag
@_restore
@option_flag
@detach_flag
@output_flags
def review(
    run: RunHandle,
    decision: Any,
    turn: int | None,
    feedback: str | None,
    dismiss: tuple[str, ...],
    restore: tuple[str, ...],
    option: tuple[str, ...],
    **output: Any,
) -> None:
    """Accept the result of a run that waits for review, or send it back."""
    printing = Output(**output)
    run.review(decision, feedback, split(dismiss), split(restore), turn, **options_from(option))
    finish([run], printing)


@command.command()
@run_argument
@option_flag
@_api_key
@detach_flag
@output_flags
def retry(run: RunHandle, api_key: str | None, option: tuple[str, ...], **output: Any) -> None:
    """Finish a failed or cancelled run, or a batch's failed rows."""
    printing = Output(**output)
    run.retry(api_key=_key_for(run, api_key), **options_from(option))
    finish([run], printing)


@command.command()
@run_argument
def cancel(run: RunHandle) -> None:
    """Stop a live run. A batch keeps its finished rows."""
    status = run.cancel().status
    click.echo(f"The run is {'being cancelled' if status == 'running' else status}.")


@command.command()
@run_argument
@output_flags
@click.option("--only", multiple=True, metavar="ID", help="Mark only these findings.")
@click.option("--skip", multiple=True, metavar="ID", help="Do not mark these findings.")
@row_flag
def report(
    run: RunHandle, only: tuple[str, ...], skip: tuple[str, ...], row: str | None, **output: Any
) -> None:
    """Write a report of a run that has stopped."""
    choice = Choice(only=split(only) if only else None, skip=split(skip), row=position_of(run, row))
    printing, found = Output(**output, choice=choice), run.get()
    if choice != Choice() and printing.format not in ("marked", "diff"):
        raise click.UsageError("--only, --skip and --row are for the formats marked and diff.")
    if found.status == "running":
        raise ConflictError(f"The run is still going. Wait with: fairsense runs watch {run.run_id}")
    if not (found.result or found.kind == BATCH):
        raise_for_failure(found)
    write([(run, found.model_copy(update={"error": None}))], printing)
    gate([found], printing)


@command.command()
@run_argument
def delete(run: RunHandle) -> None:
    """Erase a run: its record, its files and its workflow history."""
    run.delete()
    click.echo("The run is erased.")

"""Waits for the runs that a command has started."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from fairsense.cli.gate import conclude
from fairsense.cli.output import Finished, Output, write
from fairsense.cli.progress import follow
from fairsense.client.blocking import RunHandle
from fairsense.errors import FairSenseError


@contextmanager
def resumable(started: Sequence[RunHandle]) -> Iterator[None]:
    """After Ctrl-C or an error, say how to pick up the runs that have been started."""
    try:
        yield
    except (KeyboardInterrupt, FairSenseError):
        _say_how_to_go_on(started)
        raise


def _say_how_to_go_on(started: Sequence[RunHandle]) -> None:
    for handle in started:
        click.echo(f"Pick the run up with: fairsense runs watch {handle.run_id}", err=True)


def finish(handles: Iterable[RunHandle], output: Output) -> None:
    """Wait for the runs, print them, and exit with 1 or an error's code where that is due."""
    finished = wait_for(handles, output)
    write(finished, output)
    conclude(finished, output)


def wait_for(handles: Iterable[RunHandle], output: Output) -> list[Finished]:
    """With `--detach`, print the runs' ids and wait for none."""
    started: list[RunHandle] = []
    with resumable(started):
        started.extend(handles)
        finished = [(handle, follow(handle)) for handle in started if not output.detach]
    if output.detach:
        for handle in started:
            as_json = output.format == "json"
            click.echo(json.dumps({"run_id": handle.run_id}) if as_json else handle.run_id)
        _say_how_to_go_on(started)
    return finished

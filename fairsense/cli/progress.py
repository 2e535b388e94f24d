"""Shows a run's progress on stderr while waiting for it."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from fairsense.client.blocking import RunHandle
from fairsense.contracts.runs import Event, Progress, Run
from fairsense.errors import FairSenseError

POLL_SECONDS = 3


def describe(progress: Progress) -> str:
    words = [progress.stage]
    if progress.total > 1:
        words.append(f"{progress.done:,} of {progress.total:,}")
    if progress.per_second and progress.seconds_left is not None:
        minutes, seconds = divmod(round(progress.seconds_left), 60)
        words += [f"{progress.per_second:,.1f} a second", f"{minutes}:{seconds:02} left"]
    return ", ".join(words) + (f". {progress.note}" if progress.note else "")


@contextmanager
def _display() -> Iterator[Callable[[Progress, bool], None]]:
    """A bar on a terminal. In a log, a line for each poll that has something new."""
    if not sys.stderr.isatty():
        said = {""}

        def log(progress: Progress, polled: bool) -> None:
            if polled and (line := describe(progress)) not in said:
                said.add(line)
                click.echo(line, err=True)

        yield log
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.SpinnerColumn(),
        bars.BarColumn(20),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda now, _: bar.update(
            task, description=describe(now), completed=now.done, total=now.total or None
        )


def follow(handle: RunHandle) -> Run:
    """Wait for the run. Ctrl-C leaves it running."""
    latest, finished = Progress(stage="starting"), threading.Event()
    try:
        with _display() as show:

            def on_event(event: Event) -> None:
                nonlocal latest
                if event.event == "progress":
                    latest = Progress.model_validate(event.context)
                elif event.event.endswith("_start"):
                    latest.stage = event.event.split("_")[-2].replace("posthoc", "evaluate")
                show(latest, False)

            def poll() -> None:  # a hold-up, such as a provider that is down, makes no event
                while not finished.wait(POLL_SECONDS):
                    with suppress(FairSenseError):
                        run = handle.get(result=False)
                        if run.status == "running" and not finished.is_set():
                            show(run.progress, True)

            threading.Thread(target=poll, daemon=True).start()
            return handle.wait(on_event)
    finally:
        finished.set()

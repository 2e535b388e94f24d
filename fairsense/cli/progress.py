"""Shows a run's progress on stderr while waiting for it."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from fairsense.client.blocking import RunHandle
from fairsense.contracts.display import counted
from fairsense.contracts.provisional import ProvisionalFinding
from fairsense.contracts.runs import Event, Progress, Run
from fairsense.errors import FairSenseError
from fairsense.reports.stages import STARTED_BY, doing

POLL_SECONDS = 3
PROVISIONAL_LINES = 8


def describe(progress: Progress) -> str:
    words = [doing(progress.stage)]
    if progress.total > 1:
        words.append(f"{progress.done:,} of {progress.total:,}")
    if progress.per_second and progress.seconds_left:
        minutes, seconds = divmod(round(progress.seconds_left), 60)
        words += [f"{progress.per_second:,.1f} a second", f"{minutes}:{seconds:02} left"]
    return ", ".join(words) + (f". {progress.note}" if progress.note else "")


def provisional_lines(findings: Sequence[ProvisionalFinding], most: int | None = None) -> list[str]:
    """A heading, and a line for each of the latest findings."""
    from fairsense.reports.terminal import printable

    lines = [
        printable(f"  {each.where or 'text'}: {each.label} ({each.severity}). {each.advice}")
        for each in (findings[-most:] if most else findings)
    ]
    heading = f"{counted(len(findings), 'provisional finding')}, which the result may change:"
    return [heading, *lines] if findings else []


@contextmanager
def _display(handle: RunHandle) -> Iterator[Callable[[Progress, bool], None]]:
    """On a terminal, a bar and the findings so far. In a log, a line for each new poll."""
    if not sys.stderr.isatty():
        said = {""}

        def log(progress: Progress, polled: bool) -> None:
            if polled and (line := describe(progress)) not in said:
                said.add(line)
                click.echo(line, err=True)

        yield log
        return
    from rich import progress as bars
    from rich.console import Console, Group
    from rich.live import Live
    from rich.text import Text

    found: list[ProvisionalFinding] = []

    def collect() -> None:
        with suppress(FairSenseError):
            for finding in handle.provisional():
                found.append(finding)

    def draw() -> Group:
        lines = provisional_lines(found, PROVISIONAL_LINES)
        return Group(*(Text(line, no_wrap=True, overflow="ellipsis") for line in lines), bar)

    columns = (
        bars.SpinnerColumn(),
        bars.BarColumn(20),
        bars.TextColumn("{task.description}", markup=False),
    )
    bar = bars.Progress(*columns, console=Console(stderr=True))
    task = bar.add_task(doing("running"), total=None)
    threading.Thread(target=collect, daemon=True).start()
    with Live(get_renderable=draw, console=bar.console, transient=True, refresh_per_second=10):
        yield lambda now, _: bar.update(
            task, description=describe(now), completed=now.done, total=now.total or None
        )


def follow(handle: RunHandle) -> Run:
    """Wait for the run. Ctrl-C leaves it running."""
    latest, finished = Progress(stage="running"), threading.Event()
    try:
        with _display(handle) as show:

            def on_event(event: Event) -> None:
                nonlocal latest
                if event.event == "progress":
                    latest = Progress.model_validate(event.context)
                latest.stage = STARTED_BY.get(event.event, latest.stage)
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

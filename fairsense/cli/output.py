"""Prints finished runs in the format asked for."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import click

from fairsense.client.blocking import RunHandle
from fairsense.contracts.rows import in_file
from fairsense.contracts.runs import BATCH, Choice, Response, Run
from fairsense.errors import InputError
from fairsense.reports import terminal

_BY_SUFFIX = {
    **{suffix: suffix for suffix in ("json", "csv", "xlsx", "html", "sarif", "diff")},
    **dict.fromkeys(("docx", "pdf", "zip"), "marked"),
    "md": "markdown",
    "htm": "html",
    "patch": "diff",
}

Finished = tuple[RunHandle, Run]


@dataclass
class Output:
    format: str | None = None
    output: Path | None = None
    fail_on: str | None = None
    detach: bool = False
    choice: Choice = field(default_factory=Choice)
    lists_dismissed: bool = True

    def __post_init__(self) -> None:
        path = self.output
        if self.detach and (path or self.fail_on):
            raise InputError(
                "With --detach there is no result. Give -o and --fail-on to `runs watch`."
            )
        self.format = self.format or _BY_SUFFIX.get(path.suffix[1:].lower() if path else "", "text")
        if self.format not in ("text", *_BY_SUFFIX.values()):
            from fairsense.reports.formats import formatter_named

            formatter_named(self.format or "")  # refuse an unknown name before the run starts
        if path and not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"Cannot write to {path}. Check that its folder exists.")
        if self.format == "xlsx" and not path and sys.stdout.isatty():
            raise InputError("An Excel file cannot be shown here. Add -o FILE.xlsx.")

    @classmethod
    def taken_from(cls, flags: dict[str, Any]) -> Self:
        """Remove the flags that say how to print from a command's other flags."""
        return cls(*(flags.pop(name) for name in ("format", "output", "fail_on", "detach")))

    def spare(self, inputs: Sequence[Path]) -> None:
        if (
            self.output
            and self.output.exists()
            and any(p.exists() and self.output.samefile(p) for p in inputs)
        ):
            raise InputError(
                f"{self.output} is an input, and would be overwritten. Choose another -o."
            )


def write(finished: Sequence[Finished], output: Output) -> None:
    # A failed run has nothing new to show, but a failed batch has the rows that it finished.
    shown = [(handle, run) for handle, run in finished if not run.error or run.kind == BATCH]
    if not shown:
        return
    chosen = output.format or "text"
    if chosen != "json" and all(run.result and run.result.estimate for _, run in shown):
        chosen, output = "text", Output()
    pieces: Iterable[str | bytes]
    if chosen == "text":
        pieces = (
            piece for handle, run in shown for piece in _text(handle, run, output, len(shown) > 1)
        )
    else:
        (first, run), *others = shown
        data = first.report(chosen, [each.run_id for each, _ in others], **dict(output.choice))
        if chosen == "marked":
            is_archive = not output.choice.row and (bool(others) or run.kind == BATCH)
            _check_destination(data, is_archive, output.output)
        pieces = [data]
    with output.output.open("w", encoding="utf-8") if output.output else nullcontext() as file:
        for piece in pieces:
            click.echo(piece, file, nl=False)


def _check_destination(marked: bytes, is_archive: bool, path: Path | None) -> None:
    """A marked file has the format of its input, whatever it is called."""
    from fairsense.documents.formats import sniff

    found = "zip" if is_archive else sniff(marked, None)
    suffix = path.suffix[1:].lower() if path else ""
    is_binary = found in ("zip", "pdf", "docx")
    if path is None:
        is_wrong = is_binary and sys.stdout.isatty()
    else:
        is_wrong = _BY_SUFFIX.get(suffix) == "marked" and suffix != found
        is_wrong = is_wrong or (is_archive and suffix != "zip")
    if is_wrong:
        what = f"a .{found} file" if is_binary else "text"
        raise InputError(f"The marked result is {what}. Give -o a name with that extension.")


def responses(handle: RunHandle, run: Run) -> Iterable[Response]:
    """A batch's rows, or a single run's one result if it has any."""
    if run.result:
        return [run.result]
    return handle.rows() if run.kind == BATCH else []


def _text(handle: RunHandle, run: Run, output: Output, is_one_of_several: bool) -> Iterator[str]:
    if run.result:
        yield terminal.render(run.result, None, output.lists_dismissed)
        return
    labels = handle.labels()
    yield terminal.overview(iter(responses(handle, run)), labels)
    for index, response in enumerate(responses(handle, run)):
        title = terminal.row_title(response, index, labels)
        title = in_file(run.title, title) if labels and is_one_of_several else title
        yield terminal.render(response, title, output.lists_dismissed)
    if run.kind == BATCH and run.tally:
        yield terminal.batch_summary(run.tally, run.progress.total) + "\n"

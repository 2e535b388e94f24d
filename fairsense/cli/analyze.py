"""`fairsense analyze`."""

from pathlib import Path
from typing import Any

import click

from fairsense.cli.flags import bias_flags, input_flags, options_from, read_config
from fairsense.cli.folders import select
from fairsense.cli.gate import conclude
from fairsense.cli.inputs import Starter
from fairsense.cli.output import Finished, Output, responses, write
from fairsense.cli.waiting import wait_for
from fairsense.client.blocking import FairSense
from fairsense.contracts.options import Options
from fairsense.contracts.runs import BLANK_ROW
from fairsense.errors import InputError
from fairsense.reports.terminal import printable

_FILE = click.Path(dir_okay=False, path_type=Path)
# Flags that do not go together.
_APART = (
    *(("detach", name) for name in ("fix", "baseline", "write_baseline")),
    *(("write_baseline", name) for name in ("fix", "baseline")),
    ("review", "fix"),
)


def _check_names(options: dict[str, Any], kind: str) -> None:
    """Refuse a misspelt option before a service starts. Only the service may know the kind."""
    if not options.keys() <= Options.model_fields.keys():
        from fairsense.kinds import check_options, kind_names

        if kind in kind_names():
            check_options(Options.checked(options), [kind])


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
    fix: bool = False,
    baseline: Path | None = None,
    write_baseline: Path | None = None,
    **flags: Any,
) -> None:
    """Run a command that has `input_flags`. Its other flags are options of the same name."""
    if (text is None) == (not files):
        raise InputError("Give files, a folder or - for standard input; or else --text.")
    configured, exclusions = read_config(config)
    options = options_from(option, {"allow_ignore_comments": True} | configured, **flags)
    _check_names(options, kind)
    printing = Output(format, output, fail_on, detach)
    if printing.format == "diff":
        files = tuple(map(_from_here, files))
    chosen = select(files, exclusions)
    printing.spare(chosen.paths)
    known = None
    if path := write_baseline or baseline:
        from fairsense.cli.baseline import Baseline

        Output(output=path).spare(chosen.paths)
        known = Baseline(path) if write_baseline else Baseline.read(path)
        printing.lists_dismissed = False

    with FairSense() as client:
        starter = Starter(client, kind, column, options)
        finished = wait_for(starter.files(chosen) if text is None else starter.text(text), printing)
        if known and not options.get("dry_run"):
            from fairsense.cli.known import set_known_aside

            finished = set_known_aside(finished, chosen, known, is_new=bool(write_baseline))
        write(finished, printing)
        for line in chosen.account():
            click.echo(printable(line), err=True)
        if fix:
            from fairsense.cli.fixing import fix_files

            fix_files(finished, chosen)
        if not chosen.is_single:
            _excuse_blank_rows(finished)
        conclude(finished, printing, len(chosen.unread))


def _excuse_blank_rows(finished: list[Finished]) -> None:
    """Among several files, a table's blank cell fails the gate no more than an empty file does."""
    for handle, run in finished:
        if run.tally and run.tally.failed:
            results = (response.result for response in responses(handle, run))
            run.tally.failed -= sum(it is not None and it.errors == [BLANK_ROW] for it in results)


def _from_here(name: str) -> str:
    """`patch` and `git apply` refuse an absolute path."""
    path = Path(name)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else name


@click.command("analyze")
@input_flags
@bias_flags
@click.option(
    "--summary/--no-summary", "enable_summary", default=None, help="Default: for long text."
)
@click.option("--diff", is_flag=True, help="Print the safe replacements as a patch.")
@click.option("--fix", is_flag=True, help="Make the safe replacements in text files, in place.")
@click.option("--baseline", type=_FILE, help="Pass the known findings in this file.")
@click.option("--write-baseline", type=_FILE, help="Record every finding in this file as known.")
@click.option("--kind", default="bias_text", help="Another kind of analysis, such as a plugin's.")
def command(kind: str, diff: bool, **flags: Any) -> None:
    """Audit text, documents, pictures, tables and folders for social bias.

    A table is one document a row. Use - to read standard input.
    """
    if diff and flags["format"] not in (None, "text"):
        raise click.UsageError("--diff and --format do not go together.")
    if diff:
        flags["format"] = "diff"
    for names in _APART:
        if all(flags[name] for name in names):
            first, second = (name.replace("_", "-") for name in names)
            raise click.UsageError(f"--{first} and --{second} do not go together.")
    if flags["fix"] and (not flags["files"] or "-" in flags["files"]):
        raise click.UsageError("--fix changes files. For other text, use --format marked.")
    analyse(kind, **flags)

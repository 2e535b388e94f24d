"""`--fix`: makes the safe replacements in the files themselves."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from fairsense.bias.marking import check_same_text, safe_changes
from fairsense.cli.folders import Selection
from fairsense.cli.output import Finished, responses
from fairsense.cli.saving import save
from fairsense.client.files import read_file
from fairsense.contracts.bias import BiasResult, Finding
from fairsense.contracts.display import counted
from fairsense.contracts.runs import Tally
from fairsense.documents.formats import sniff
from fairsense.documents.marking.source import SourceFile
from fairsense.errors import InputError
from fairsense.reports.terminal import printable


def fix_files(finished: Sequence[Finished], chosen: Selection) -> None:
    """Fix the files, and take what was fixed off the tallies, so that the gate counts the rest."""
    # By the real path, since two names may lead to one file.
    fixed: dict[Path, list[Finding] | None] = {}
    others = []
    left = failed = 0
    for path, result, tally in _audits(finished, chosen):
        if (real := path.resolve()) not in fixed:
            try:
                fixed[real] = _fix(path, result)
            except InputError as error:
                fixed[real], failed = [], failed + 1
                _say(f"Not fixed: {path}: {error}")
            if fixed[real] is None:
                others.append(str(path))
        made = fixed[real] or []
        for finding in made:
            tally.by_severity[finding.severity] -= 1
        left += len(result.bias_instances or []) - len(made)
    if others:
        _say(f"Not fixed (not text; use --format marked, or xlsx): {', '.join(others)}")
    counts = [len(made) for made in fixed.values() if made]
    done = f"Fixed {counted(sum(counts), 'finding')} in {counted(len(counts), 'file')}."
    _say(f"{done} {left:,} left for you to reword." if left else done)
    if failed:
        raise InputError(f"{failed:,} of the files could not be fixed.")


def _say(line: str) -> None:
    click.echo(printable(line), err=True)


def _audits(
    finished: Sequence[Finished], chosen: Selection
) -> Iterator[tuple[Path, BiasResult, Tally]]:
    for handle, run in finished:
        for row, response in enumerate(responses(handle, run)):
            result, path = response.bias_result, chosen.path_of(run.run_id, row)
            if result and result.bias_instances and path and run.tally:
                yield path, result, run.tally


def _fix(path: Path, result: BiasResult) -> list[Finding] | None:
    """The findings that were fixed, or None for a file that is not edited as text."""
    name, data = read_file(path)
    format = sniff(data, name)
    # A table's row has no file name, even if --column had a text file read as a table.
    if not format.is_source or not result.metadata.file_name:
        return None
    check_same_text(file := SourceFile(data, format), result.text or "")
    changes = safe_changes(file, result.bias_instances or [])
    if changes.edits:
        save(path, file.marked(changes.edits))
    return changes.findings

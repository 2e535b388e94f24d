"""`--baseline` and `--write-baseline`: sets known findings aside, as dismissals."""

from collections.abc import Sequence

import click

from fairsense.cli.baseline import Baseline, Known
from fairsense.cli.folders import Selection
from fairsense.cli.output import Finished, responses
from fairsense.contracts.display import counted
from fairsense.contracts.runs import MOST_DISMISSED, Run
from fairsense.errors import InputError, RunFailedError, error_named
from fairsense.loop.marks import marks_of
from fairsense.reports.fingerprints import fingerprint


def set_known_aside(
    finished: Sequence[Finished], chosen: Selection, baseline: Baseline, is_new: bool
) -> list[Finished]:
    """The runs once they have dismissed what the baseline covers. A new one covers it all."""
    found = _findings(finished, chosen, baseline)
    entries = [entry for _, _, entry in found]
    if is_new:
        if any(_was_cut_short(run) for _, run in finished):
            raise RunFailedError(
                f"The analysis did not finish, so {baseline.path} was not written."
            )
        baseline.findings = entries
        baseline.write()
    known: dict[str, list[str]] = {run.run_id: [] for _, run in finished}
    for (run_id, finding, _), is_known in zip(found, baseline.covers(entries), strict=True):
        if is_known:
            known[run_id].append(finding)
    settled = []
    for handle, run in finished:
        ids = known[run.run_id]
        for start in range(0, len(ids), MOST_DISMISSED):
            handle.choose(dismiss=ids[start : start + MOST_DISMISSED], baseline=True)
        settled.append((handle, handle.get() if ids else run))
    count = counted(sum(map(len, known.values())), "known finding")
    said = f"Wrote {count} to {baseline.path}." if is_new else f"Passed {count} of {baseline.path}."
    click.echo(said, err=True)
    return settled


def _was_cut_short(run: Run) -> bool:
    """A file that cannot be read has no findings to record. One that failed by chance may."""
    is_unreadable = issubclass(error_named(run.error_type, RunFailedError), InputError)
    return bool((run.error and not is_unreadable) or (run.tally and run.tally.retryable))


def _findings(
    finished: Sequence[Finished], chosen: Selection, baseline: Baseline
) -> list[tuple[str, str, Known]]:
    """Each finding's run, its id and its entry."""
    found = []
    for handle, run in finished:
        for row, response in enumerate(() if run.error else responses(handle, run)):
            path = chosen.path_of(run.run_id, row)
            for mark in marks_of(response):
                found.append(
                    (run.run_id, mark.id, baseline.entry(path, fingerprint(mark, response)))
                )
    return found

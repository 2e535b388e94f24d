"""Reads a batch's results back, in input order."""

from collections.abc import Iterator

from fairsense.contracts.runs import BATCH, Batch, Response, Tally
from fairsense.errors import NotFoundError
from fairsense.loop.assembly import failed_response
from fairsense.runs.lifecycle import UNREVIEWED
from fairsense.runs.results import Filter, load_response
from fairsense.runs.submissions import load_intake
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord

PAGE = 1000
NOT_REACHED = "The batch stopped before this row. Retry it to finish."


def rows_of(run: RunRecord, offset: int, limit: int) -> list[Response]:
    """While the batch runs, a page stops at the first row that is not done."""
    store, running = get_store(), run.status == "running"
    wanted = range(offset, min(offset + limit, run.total_rows))
    if not wanted:
        return []
    found = store.rows.page(run.run_id, wanted[0], wanted[-1], stale=not running)
    missing = [row for row in wanted if row not in found]
    if running:
        wanted = range(offset, missing[0]) if missing else wanted
    elif missing:
        brief, intake = store.turns.get(run.run_id, 1).brief, load_intake(run.run_id)
        for row in missing:
            kind = intake.variant(row).kind
            name = intake.subjects[row].name if intake.subjects else None
            found[row] = failed_response(brief.model_copy(update={"kind": kind}), NOT_REACHED, name)
    chosen = Filter(run)
    return [chosen.apply(found[row], row) for row in wanted]


def all_rows(run: RunRecord) -> Iterator[Response]:
    """Every row of a batch that has stopped, a page in memory at a time."""
    for offset in range(0, run.total_rows, PAGE):
        yield from rows_of(run, offset, PAGE)


def page_of(run: RunRecord, offset: int, limit: int) -> Batch:
    if run.kind != BATCH:
        raise NotFoundError("That run is not a batch. Read it from /v1/runs/{id}.")
    results = rows_of(run, offset, limit)
    errors = [
        f"Row {row}: {error}"
        for row, response in enumerate(results, offset + 1)
        if response.result
        for error in response.result.errors
    ]
    end = offset + len(results)
    overall = load_response(run)
    return Batch(
        job_id=run.run_id,
        status=run.status,
        total=run.total_rows,
        completed=get_store().rows.count(run.run_id),
        errors=[*filter(None, [run.error]), *errors],
        warnings=[] if run.status == "running" or offset else _warnings(run),
        results=results,
        offset=offset,
        next_offset=end if end < run.total_rows else None,
        tally=Tally.model_validate(run.tally or {}),
        estimate=overall.estimate if overall else None,
    )


def _warnings(run: RunRecord) -> list[str]:
    expired = get_store().turns.get(run.run_id, run.turn).action == "expire"
    warnings = load_intake(run.run_id).warnings
    return [*warnings, UNREVIEWED] if expired else warnings

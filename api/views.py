"""Stored records, as the API shows them."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

from activities.tool import WORKFLOWS
from api.audience import worded
from api.service import Service
from api.workers import holding_up, no_worker
from fairsense.contracts.runs import BATCH, Progress, Run, RunSummary, Tally, Usage
from fairsense.errors import PluginError, UnavailableError
from fairsense.loop.marks import tally_of_one
from fairsense.runs.lifecycle import approval_of
from fairsense.runs.results import load_response
from fairsense.runs.steering import can_retry
from fairsense.settings import get_settings
from fairsense.store.runs import RunRecord
from fairsense.system.disk import has_room

_NO_EVENTS = 2**31


def _tally(run: RunRecord) -> Tally | None:
    if not run.tally:
        return None
    tally = Tally.model_validate(run.tally)
    # 0.1.0 stored no outcome, and counted no finding of an endpoint check.
    if run.kind != BATCH and not (tally.outcome or tally.findings):
        with suppress(PluginError):
            if response := load_response(run):
                return tally_of_one(response)
    return tally


def _stored_progress(run: RunRecord) -> Progress:
    if run.status == "running":
        return Progress(stage="running")
    return Progress.model_validate(run.progress or {"stage": "plan"})


def summary_of(run: RunRecord, service: Service) -> RunSummary:
    return RunSummary(
        run_id=run.run_id,
        kind=run.kind,
        status=run.status,
        title=run.title,
        created_at=datetime.fromtimestamp(run.created_at, UTC),
        updated_at=datetime.fromtimestamp(run.updated_at, UTC),
        progress=_stored_progress(run),
        usage=Usage.model_validate(run, from_attributes=True),
        tally=_tally(run),
        error=worded(run.error),
        error_type=run.error_type,
        temporal_url=service.temporal_url(run.run_id),
    )


async def live_progress(run: RunRecord, service: Service) -> Progress:
    if run.status != "running":
        return _stored_progress(run)
    queue = await holding_up(run, service)
    if queue or not has_room(get_settings().home):
        try:
            await service.check_writable()
        except UnavailableError as error:  # workers cannot report in either, and only seem gone
            return Progress(stage="queued", note=str(error))
    if queue == WORKFLOWS:  # nobody would answer the query
        return Progress(stage="queued", note=no_worker(queue))
    snapshot, note = await asyncio.gather(
        service.snapshot(run.run_id, _NO_EVENTS), service.holdup(run.run_id)
    )
    progress = snapshot.progress if snapshot else Progress(stage="queued")
    progress.note = no_worker(queue) if queue else note
    return progress


async def view_of(run: RunRecord, service: Service, result: bool = True) -> Run:
    def read() -> Run:
        journal = service.store.journal
        return Run(
            **dict(summary_of(run, service)),
            turn=run.turn,
            revision=run.revision,
            can_retry=can_retry(run),
            approval=approval_of(run),
            iterations=[iteration for iteration, _ in journal.iterations(run.run_id)],
            result=load_response(run) if result else None,
        )

    view = await asyncio.to_thread(read)
    view.progress = await live_progress(run, service)
    view.progress.note = worded(view.progress.note)
    return view

"""The store's side of one firing: admit a run, and compare its result with the baseline."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel

from fairsense.contracts.runs import ENDED, RunStatus
from fairsense.contracts.schedules import Reading, ScheduledRun
from fairsense.errors import FairSenseError, NotFoundError, UnavailableError
from fairsense.kinds import kind_named
from fairsense.loop.marks import result_of
from fairsense.runs.results import load_response
from fairsense.runs.submissions import accept
from fairsense.schedules.changes import changes, next_baseline
from fairsense.schedules.inputs import submission_of
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord
from fairsense.store.schedules import ScheduleRecord

# How far back to look for firings that never ended, and for the one before this.
_RECENT = 20


class Firing(BaseModel):
    """It travels in workflow history, so it holds only ids."""

    schedule_id: str
    run_ids: list[str]
    """The run, and then its second sample if one is taken."""


class Judged(BaseModel):
    kind: str = ""
    status: RunStatus = "completed"
    needs_second_sample: bool = False
    event: Literal["changed", "outage"] | None = None
    """The webhook to send."""


def admit(firing: Firing) -> bool:
    """Store the firing's latest run, and say whether there is one to wait for."""
    schedules = get_store().schedules
    try:
        schedule = schedules.get(firing.schedule_id)
        run = accept(submission_of(schedule, firing.run_ids[-1]))
    except UnavailableError:
        raise
    except FairSenseError as error:
        schedules.change(firing.schedule_id, problem=f"The last run could not start. {error}")
        return False
    if len(firing.run_ids) == 1:
        started_at = datetime.fromtimestamp(run.created_at, UTC)
        entry = ScheduledRun(run_id=run.run_id, status="running", started_at=started_at)
        schedules.record(schedule.schedule_id, entry)
    for entry in schedules.history(schedule.schedule_id, _RECENT):
        if entry.status == "running" and entry.run_id != firing.run_ids[0]:
            # Firings never overlap, so this one's workflow was stopped.
            entry.status = "cancelled"
            schedules.record(schedule.schedule_id, entry)
        elif entry.run_id == firing.run_ids[0] != run.run_id:
            entry.confirmation_run_id = run.run_id
            schedules.record(schedule.schedule_id, entry)
    return True


def has_ended(run_id: str) -> bool:
    with suppress(NotFoundError):
        return get_store().runs.get(run_id).status in ENDED
    return True


def judge(firing: Firing) -> Judged:
    """Repeating this changes nothing, and names the same webhook."""
    try:
        schedule = get_store().schedules.get(firing.schedule_id)
        history = get_store().schedules.history(schedule.schedule_id, _RECENT)
        entry = next((each for each in history if each.run_id == firing.run_ids[0]), None)
        if entry is None:  # the run has been deleted
            return Judged()
        if entry.status == "running" and not _settle(schedule, entry, firing.run_ids):
            return Judged(needs_second_sample=True)
    except NotFoundError:
        return Judged()
    earlier = (each for each in history if each is not entry and each.status != "cancelled")
    was_down = next((each.outage for each in earlier), False)
    judged = Judged(kind=schedule.kind, status=entry.status)
    if schedule.callback_url:
        judged.event = (
            "changed" if entry.changed else "outage" if entry.outage and not was_down else None
        )
    return judged


def _settle(schedule: ScheduleRecord, entry: ScheduledRun, run_ids: list[str]) -> bool:
    """Complete the entry and store it, unless it looks like a change and has one sample."""
    store = get_store()
    runs = [store.runs.get(run_id) for run_id in run_ids]
    if runs[0].status == "cancelled":
        entry.status = "cancelled"
        store.schedules.record(schedule.schedule_id, entry)
        return True
    samples = [_reading(run) for run in runs]
    first = samples[0]
    baseline = Reading.model_validate_json(schedule.baseline) if schedule.baseline else None
    found = changes(baseline, samples) if baseline else []
    if found and len(samples) == 1:
        return False
    entry.status, entry.verdict, entry.levels = runs[0].status, first.verdict, first.levels
    entry.outage, entry.error = bool(first.outage), first.outage
    entry.changed, entry.changes = bool(found), found
    store.schedules.record(schedule.schedule_id, entry, next_baseline(baseline, samples))
    return True


def _reading(run: RunRecord) -> Reading:
    response = None if run.error else load_response(run)
    if response is None or (result := result_of(response)) is None:
        return Reading(outage=run.error or "The run gave no result.")
    return kind_named(run.kind).reading(result)

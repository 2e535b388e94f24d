"""Fills the start page's form from an earlier run."""

from fastapi import APIRouter

from api.dependencies import TheRun
from fairsense.contracts.runs import BATCH
from fairsense.errors import NotFoundError
from fairsense.kinds import kind_named
from fairsense.reports.stored_run import StoredRun
from fairsense.reports.view import view_of

router = APIRouter(include_in_schema=False)


@router.get("/v1/runs/{run_id}/view/form")
def form_view(run: TheRun) -> dict[str, object]:
    if run.kind == BATCH or kind_named(run.kind).takes != "request":
        raise NotFoundError("Only a run that tests an endpoint can fill in this form.")
    stored = StoredRun(run)
    entries = view_of(run.kind).entries(stored.intake.subjects[0].text or "")
    return {"kind": run.kind, "values": entries | stored.brief.options.given()}

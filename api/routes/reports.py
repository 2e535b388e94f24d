"""Downloading a run's report."""

from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from api.dependencies import Tenant, TheRun, TheService
from api.rendering import attachment
from fairsense.contracts.runs import Choice
from fairsense.reports.formats import chunks, formatter_named
from fairsense.reports.model import Report

router = APIRouter(tags=["runs"])

Ids = list[str] | None


def _listed(ids: Ids) -> Ids:
    """A parameter may be repeated, or hold several ids with commas between."""
    return ids and [each for listed in ids for each in listed.split(",")]


@router.get(
    "/v1/runs/{run_id}/report",
    response_class=StreamingResponse,
    responses={200: {"description": "The report.", "content": {"*/*": {}}}},
)
def get_report(
    run: TheRun,
    service: TheService,
    tenant: Tenant,
    format: Annotated[
        str,
        Query(
            description="`html`, `csv`, `xlsx`, `markdown`, `sarif`, `json`, `marked`, `diff` or a "
            "plugin's."
        ),
    ] = "html",
    also: Annotated[
        list[str] | None, Query(max_length=1000, description="Further runs to include.")
    ] = None,
    only: Annotated[Ids, Query(description="For `marked` and `diff`: act on these alone.")] = None,
    skip: Annotated[Ids, Query(description="For `marked` and `diff`: leave these out.")] = None,
    row: Annotated[
        int | None, Query(ge=1, le=2**31, description="For `marked` and `diff`: one of a batch.")
    ] = None,
) -> StreamingResponse:
    """A report of a run that has stopped or waits for review."""
    formatter = formatter_named(format)
    others = [each for each in dict.fromkeys(also or []) if each != run.run_id]
    choice = Choice(only=_listed(only), skip=_listed(skip) or [], row=row)
    report = Report([run, *(service.store.runs.get(each, tenant) for each in others)], choice)
    body = chunks(formatter.write(report))
    first = next(body)  # so that most faults still get a status of their own
    stem = getattr(formatter, "stem", "") or f"{report.stem}-report"
    return StreamingResponse(
        chain([first], body),
        media_type=formatter.media_type,
        headers=attachment(stem, formatter.suffix),
    )

"""The risk catalogue, and the download behind a result's `csv_path`."""

import asyncio
from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Query, UploadFile
from fastapi.responses import StreamingResponse

from api.dependencies import Tenant, TheRun
from api.rendering import attachment
from fairsense.contracts.risk import CatalogueInfo, Imported
from fairsense.contracts.runs import BATCH, Response
from fairsense.documents.pool import parsers
from fairsense.errors import InputError, NotFoundError
from fairsense.reports.delimited import csv_lines
from fairsense.reports.formats import chunks
from fairsense.reports.stored_run import StoredRun
from fairsense.risk.catalogue.importing import read_source
from fairsense.risk.catalogue.stored import StoredSources
from fairsense.risk.export import COLUMNS, lines_of
from fairsense.risk.inventory import names_in
from fairsense.runs.pages import all_rows, rows_of
from fairsense.runs.results import load_response
from fairsense.store.runs import RunRecord
from fairsense.system.isolation import CrashedError

router = APIRouter(prefix="/v1", tags=["risk"])

READ_SECONDS = 120


def _responses(run: RunRecord, row: int | None) -> Iterable[Response]:
    if run.kind != BATCH:
        return filter(None, [load_response(run)])
    if row is not None:
        return rows_of(run, row - 1, 1)
    return [] if run.status == "running" else all_rows(run)


def _names(source: StoredRun) -> list[str]:
    if source.table:
        return names_in(source.table)
    return [subject.name or "" for subject in source.intake.subjects]


@router.get(
    "/runs/{run_id}/risks.csv",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/csv": {}}}},
)
def download_risks(
    run: TheRun, row: Annotated[int | None, Query(ge=1, le=2**31)] = None
) -> StreamingResponse:
    """A line for each action of each risk. `row` picks one row of a batch, from 1."""
    source = StoredRun(run)
    names = _names(source)
    lines = (
        line
        for number, response in enumerate(_responses(run, row), row or 1)
        if response.risk_result
        for line in lines_of(response.risk_result, number, names[number - 1])
    )
    if (first := next(lines, None)) is None:
        raise NotFoundError("The run has no risk result. If it is still running, wait for it.")
    cells = (map(line.get, COLUMNS) for line in chain([first], lines))
    return StreamingResponse(
        chunks(csv_lines(COLUMNS, cells)),
        media_type="text/csv",
        headers=attachment(f"{source.stem}-risks", "csv"),
    )


@router.get("/catalog")
def list_catalog(tenant: Tenant) -> CatalogueInfo:
    """The sources that the caller's assessments cite, with their versions and licences."""
    return StoredSources(tenant).info()


@router.post("/catalog")
async def import_source(file: UploadFile, tenant: Tenant) -> Imported:
    """Add MIT's spreadsheet, NIST's Playbook or a table of risks, in place of an earlier copy."""
    data, name = await file.read(), file.filename or "risks"
    try:
        source, warnings = await asyncio.to_thread(
            parsers().call, read_source, data, name, timeout=READ_SECONDS
        )
    except CrashedError as error:
        raise InputError(f"{error} Save the file again, or split it.") from None
    manifest = await asyncio.to_thread(StoredSources(tenant).add, source)
    info = manifest.sources[source.name]
    return Imported(source=info, catalogue_version=manifest.version, warnings=warnings)


@router.delete("/catalog/{name}", status_code=204)
def remove_source(name: str, tenant: Tenant) -> None:
    """Erase an imported source. Finished results keep what they cite."""
    StoredSources(tenant).remove(name)

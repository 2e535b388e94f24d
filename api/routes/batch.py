"""Starting batches and reading their results."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile

from api.dependencies import IdempotencyKey, Tenant, TheService, as_json
from api.limits import is_multipart
from api.routes.analyze import OptionsField
from api.service import Service
from api.views import live_progress
from fairsense.contracts.options import Options
from fairsense.contracts.rows import RowLabels
from fairsense.contracts.runs import Batch, BatchRequest
from fairsense.documents.formats import sniff
from fairsense.documents.tables.columns import obvious_column, text_column
from fairsense.documents.tables.model import Table
from fairsense.documents.tables.reader import read_table
from fairsense.errors import InputError, LimitError
from fairsense.kinds import kind_named
from fairsense.reports.stored_run import StoredRun
from fairsense.runs.pages import PAGE, page_of
from fairsense.runs.routing import Entry, kind_asked, route_file, route_text, takes
from fairsense.runs.submissions import Submission
from fairsense.settings import get_settings
from fairsense.system.isolation import CrashedError

router = APIRouter(prefix="/v1/batch", tags=["batches"])

WHOLE_RUN_OPTIONS = (
    "review",
    "review_deadline_seconds",
    "dry_run",
    "callback_url",
    "max_tokens_total",
)
TABLE_SECONDS = 120
# Below this a table cannot do harm, and is read sooner than a child process starts.
SMALL_TEXT_TABLE = 2_000_000


def _alone(route: Callable[[], Entry], input_type: str | None, name: str | None = None) -> Entry:
    """Route one input of a batch. One that is refused fails alone, and keeps its place."""
    kind = kind_asked(input_type)
    try:
        return route()
    except InputError as error:
        return Entry(
            "bias_text" if kind in (None, "image") else kind, "", name=name, error=str(error)
        )


async def _few_enough_items(request: Request) -> None:
    """A dependency runs before the body is validated, which costs far more than counting."""
    if is_multipart(request.headers):
        return  # validation refuses it
    try:
        body = await request.json()
    except (ValueError, RecursionError):
        return  # validation says what is wrong
    items = body.get("items") if isinstance(body, dict) else None
    if isinstance(items, list) and len(items) > (limit := get_settings().max_batch_items):
        raise LimitError(
            f"The batch has more than the limit of {limit:,} items. Upload it as a table, "
            "or raise FAIRSENSE_MAX_BATCH_ITEMS."
        )


def _items(request: BatchRequest, tenant: str, key: str | None) -> Submission:
    entries, options = [], request.options
    for item in request.items:
        entries.append(_alone(partial(route_text, item.content, item.input_type), item.input_type))
        entries[-1].options = item.options
    for name in WHOLE_RUN_OPTIONS:
        values = {
            getattr(item.options, name)
            for item in request.items
            if name in item.options.model_fields_set
        }
        if len(values) > 1:
            raise InputError(
                f"The option {name} holds for a whole batch, so items cannot differ in it."
            )
        if values:
            options = options.model_copy(update={name: values.pop()})
    return Submission(tenant, entries, options, batch=True, idempotency_key=key)


def table_options(
    options: OptionsField = "{}",
    sheet: Annotated[str | None, Form()] = None,
    header: Annotated[bool | None, Form()] = None,
    sheet_in_query: Annotated[str | None, Query(alias="sheet")] = None,
    header_in_query: Annotated[bool | None, Query(alias="header")] = None,
) -> Options:
    """An upload's options. Like `column`, the sheet and the header may be fields of their own."""
    own = {
        "sheet": sheet or sheet_in_query,
        "header": header_in_query if header is None else header,
    }
    given = {name: value for name, value in own.items() if value is not None}
    return Options.checked(Options.checked(options).given() | given)


TableOptions = Annotated[Options, Depends(table_options)]


def read_uploaded_table(
    data: bytes, name: str | None, column: str | None, options: Options
) -> Table:
    from fairsense.documents.pool import parsers

    arguments = (data, name, column, options.sheet, options.header)
    if len(data) < SMALL_TEXT_TABLE and sniff(data, name) != "xlsx":
        return read_table(*arguments)
    try:
        return parsers().call(read_table, *arguments, timeout=TABLE_SECONDS)
    except CrashedError as error:
        raise InputError(f"{error} Save the table as CSV, or split it.") from None


def _fill(
    submission: Submission, files: list[tuple[bytes, str | None]], kind: str, column: str | None
) -> None:
    data, name = files[0]
    if takes(kind) == "table":
        raise InputError(f"{kind} takes a whole table: `fairsense {kind} FILE`, or POST /v1/runs.")
    if len(files) == 1 and (column or sniff(data, name).is_table):
        submission.table = read_uploaded_table(data, name, column, submission.options)
        asked = kind_asked(kind) or kind
        if takes(asked) == "picture":
            raise InputError("A table's rows are text. Send pictures as files or as JSON items.")
        if not column and kind_named(asked).reads_tables:
            submission.column, submission.whole_rows = obvious_column(submission.table) or 0, True
        else:
            submission.column = text_column(submission.table, column)
        workbook = data if submission.table.sheet_rows else None
        reason = f"A table's row, for {asked}."
        submission.entries = [Entry(asked, reason, name=name, original=workbook)]
        return
    submission.entries = [_alone(partial(route_file, *file, kind), kind, file[1]) for file in files]
    if len(files) > 1:
        folder, *others = {(each or "").partition("/")[0] for _, each in files}
        where = f" in {folder}" if folder.strip(".") and not others else f", from {name}"
        submission.title = f"{len(files):,} files{where}"


async def _start(submission: Submission, service: Service) -> Batch:
    run = await service.start(submission)
    if run.status != "running":
        return await asyncio.to_thread(page_of, run, 0, PAGE)
    warnings = submission.table.warnings if submission.table else []
    return Batch(
        job_id=run.run_id, status="running", total=run.total_rows, completed=0, warnings=warnings
    )


@router.post("", status_code=202, dependencies=[Depends(_few_enough_items)])
async def start_batch(
    request: BatchRequest, service: TheService, tenant: Tenant, key: IdempotencyKey = None
) -> Batch:
    """Start a batch. It is a run, and its `job_id` is its `run_id`."""
    return await _start(await asyncio.to_thread(_items, request, tenant, key), service)


@router.post("/upload", status_code=202)
async def start_batch_upload(
    file: list[UploadFile],
    service: TheService,
    tenant: Tenant,
    options: TableOptions,
    column: Annotated[str | None, Form()] = None,
    input_type: Annotated[str | None, Form()] = None,
    column_in_query: Annotated[str | None, Query(alias="column")] = None,
    type_in_query: Annotated[str, Query(alias="input_type")] = "bias_text",
    key: IdempotencyKey = None,
) -> Batch:
    """Start a batch from one table, a document a row, or from several files, a document each."""
    submission = Submission(tenant, [], options, batch=True, idempotency_key=key)
    files = [(await each.read(), each.filename) for each in file]
    kind, column = input_type or type_in_query, column or column_in_query
    await asyncio.to_thread(_fill, submission, files, kind, column)
    return await _start(submission, service)


@router.get("/{job_id}", response_model=Batch)
async def get_batch(
    job_id: str,
    service: TheService,
    tenant: Tenant,
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=0, le=10_000)] = PAGE,
) -> Response:
    """A page of results in input order. It can be read while the batch runs."""
    run = await service.get(job_id, tenant)
    page, progress = await asyncio.gather(
        asyncio.to_thread(page_of, run, offset, limit), live_progress(run, service)
    )
    page.progress = progress
    return as_json(page)


@router.get("/{job_id}/labels", response_model=RowLabels)
def get_labels(job_id: str, service: TheService, tenant: Tenant) -> Response:
    """What each row of a table is called in its spreadsheet, in the pages and in reports."""
    source = StoredRun(service.store.runs.get(job_id, tenant))
    rows = source.rows
    labels = list(map(rows.label, range(source.run.total_rows))) if rows else []
    return as_json(RowLabels(labels=labels))
